// Scales the render resolution to keep the frame rate. A page cannot time the GPU, so this goes by the time between
// frames. That never falls below the display's, so room for more pixels is found by trying them.

const targetMs = 1000 / 60;
/** Frames slower than this lower the resolution. */
const slowMs = 21;
const minScale = 0.3;
const sampleMs = 400;

export class DynamicResolution {
  /** Of each side, up to 1. */
  scale = 1;
  private intervals: number[] = [];
  private allowedMs = slowMs;
  /** Where the current series of reductions began. */
  private descent: { scale: number; ms: number } | undefined;
  private fastSamples = 0;
  /** Doubles whenever a raise proves too much, so that the resolution settles. */
  private samplesBeforeRaise = 2;
  private hasJustRaised = false;

  addFrame(intervalMs: number): void {
    this.intervals.push(intervalMs);
    if (this.intervals.length < 3 || this.intervals.reduce((sum, ms) => sum + ms) < sampleMs) return;
    // The median ignores a single stall, such as a shader compile.
    const ms = this.intervals.sort((a, b) => a - b)[Math.floor(this.intervals.length / 2)];
    this.intervals = [];
    if (ms > this.allowedMs) this.lower(ms);
    else this.raise(ms);
  }

  private lower(ms: number): void {
    this.fastSamples = 0;
    if (this.hasJustRaised) this.samplesBeforeRaise = Math.min(this.samplesBeforeRaise * 2, 64);
    const factor = this.hasJustRaised ? 0.9 : Math.min(Math.max(Math.sqrt(targetMs / ms), 0.6), 0.9);
    this.hasJustRaised = false;
    this.descent ??= { scale: this.scale, ms };
    if (this.scale <= this.descent.scale * 0.55 && ms > this.descent.ms * 0.9) {
      // Far fewer pixels were no faster: the limit is the processor, or a browser that saves power at 30 Hz.
      this.scale = this.descent.scale;
      this.allowedMs = ms * 1.25;
      this.descent = undefined;
    } else {
      this.scale = Math.max(this.scale * factor, minScale);
    }
  }

  private raise(ms: number): void {
    this.descent = undefined;
    this.allowedMs = Math.max(slowMs, Math.min(this.allowedMs, ms * 1.25));
    if (this.hasJustRaised) this.samplesBeforeRaise = Math.max(this.samplesBeforeRaise / 2, 1);
    this.hasJustRaised = this.scale < 1 && ++this.fastSamples >= this.samplesBeforeRaise;
    if (!this.hasJustRaised) return;
    this.fastSamples = 0;
    this.scale = Math.min(this.scale / 0.9, 1);
  }
}
