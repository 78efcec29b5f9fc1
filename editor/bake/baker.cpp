#include "editor/bake/baker.h"

#include <QThreadPool>
#include <QtConcurrentMap>
#include <mutex>

#include "editor/bake/denoiser.h"
#include "editor/bake/receiver_results.h"
#include "editor/bake/staleness.h"

namespace limen::bake {
namespace {

struct SamplingLimits {
  float noise;  ///< before denoising, in sRGB steps
  int maxPaths;
};
/// By BakeQuality.
constexpr std::array kSamplingLimits{SamplingLimits{7, 256}, SamplingLimits{3.5, 1024}, SamplingLimits{1.75, 4096}};
constexpr int kFirstPaths = 16;
/// Indoors, so few paths could all miss a small window.
constexpr int kMinIndoorPaths = 64;
constexpr int kFingerprintPaths = 64;  // for each value of a LightFingerprint
constexpr float kFingerprintTolerance = 0.01F;

/// Traces more paths from each point, and decides how many the batch needs in all.
void sampleBatch(SampleBatch& batch, int paths, const PathTracer& tracer, const BakeSettings& settings) {
  const Receiver& receiver = *batch.receiver;
  const auto total = static_cast<float>(paths);
  float sumOfNoise = 0;
  int lit = 0;
  bool isOutdoors = true;
  for (SamplePoint& point : batch.points) {
    if (point.isBuried) continue;
    // The first rays follow the R2 low-discrepancy sequence, from a start of the point's own.
    Random ownRandom(receiver.seed, point.index);
    const glm::dvec2 start = ownRandom.nextPair();
    Random random(receiver.seed + paths, point.index);
    int escaped = 0;
    for (int path = batch.paths; path < paths; ++path) {
      const glm::vec2 direction = glm::fract(start + glm::dvec2(0.7548776662466927, 0.5698402909980532) * double(path));
      const PathSample sample = tracer.trace({receiver.space, point.position, point.normal}, direction, random);
      point.sum += sample.light;
      point.sumOfSquares += renderer::luminanceOf(sample.light) * renderer::luminanceOf(sample.light);
      point.nearest = std::min(point.nearest, sample.firstDistance);
      escaped += std::isinf(sample.firstDistance) ? 1 : 0;
    }
    const float mean = renderer::luminanceOf(point.sum) / total;
    const float error = std::sqrt(std::max(point.sumOfSquares / total - mean * mean, 0.0F) / total);
    const float noise = srgbErrorOf(error * receiver.albedo, mean * receiver.albedo);
    sumOfNoise += noise * noise;
    ++lit;
    isOutdoors = isOutdoors && 8 * escaped >= paths - batch.paths;
  }
  batch.paths = batch.wantedPaths = paths;
  if (lit == 0) return;
  batch.noise = std::sqrt(sumOfNoise / static_cast<float>(lit) * batch.varianceFactor);
  const SamplingLimits& limits = kSamplingLimits[static_cast<std::size_t>(settings.quality)];
  const double wanted = std::max(paths * std::pow(batch.noise / limits.noise, 2),
                                 isOutdoors ? 0.0 : kMinIndoorPaths * batch.varianceFactor);
  if (wanted > paths * 1.1) batch.wantedPaths = static_cast<int>(std::min<double>(wanted, limits.maxPaths));
  // Paths that all miss a small source of light agree with each other, so their variance says too little.
  if (!isOutdoors) batch.noise = std::max(batch.noise, limits.noise / 2);
}

scene::LightFingerprint fingerprintOf(const Receiver& receiver, const PathTracer& tracer) {
  scene::LightFingerprint fingerprint{};
  const std::size_t count = receiver.points.empty() ? 0 : fingerprint.size() * kFingerprintPaths;
  for (std::size_t path = 0; path < count; ++path) {
    const SamplePoint& point = receiver.points[path * receiver.points.size() / count];
    Random random(~receiver.seed, path);

    const glm::vec3 light =
        tracer.trace({receiver.space, point.position, point.normal}, random.nextPair(), random).light;
    // The weights differ, so that a change of hue counts too.
    fingerprint[path / kFingerprintPaths] += glm::dot(light, glm::vec3(0.2, 0.3, 0.5)) / kFingerprintPaths;
  }
  return fingerprint;
}

bool areAlike(const scene::LightFingerprint& one, const scene::LightFingerprint& other) {
  return std::ranges::equal(one, other,
                            [](float a, float b) { return std::abs(a - b) <= kFingerprintTolerance * a + 1e-4F; });
}

class Baker {
 public:
  Baker(const BakeInputs& inputs, const RayScene& rays, const BakeOptions& options)
      : settings_(inputs.level().settings.bake),
        options_(options),
        tracer_(rays),
        kept_{{}, {}, inputs.openPortals(), inputs.changeableObjects(), inputs.entries()} {
    if (options.threads > 0) pool_.setMaxThreadCount(options.threads);
    pool_.setThreadPriority(QThread::LowPriority);
    if (options.previous)
      fresh_ = withoutStaleParts(*options.previous, stalePartsOf(*options.previous, inputs), inputs);
  }

  Result<BakeResult> run(std::vector<Receiver> receivers) {
    inParallel(receivers, [&](Receiver& receiver) {
      addPoints(receiver, settings_);
      receiver.fingerprint = fingerprintOf(receiver, tracer_);
    });
    std::erase_if(receivers, [&](const Receiver& receiver) { return keepIfUnaffected(receiver); });
    std::vector<SampleBatch> batches;
    for (Receiver& receiver : receivers) std::ranges::move(batchesOf(receiver), std::back_inserter(batches));
    for (SampleBatch& batch : batches) batch.wantedPaths = kFirstPaths;
    const Denoiser denoiser(tracer_.rays(), batches);
    inParallel(batches, [&](SampleBatch& batch) {
      // Right beside a glowing surface, a point is far brighter than the texel that it stands for.
      const auto gap = static_cast<float>(batch.receiver->charted ? batch.receiver->charted->texelSize / 4 : 0);
      for (SamplePoint& point : batch.points)
        point.isBuried = tracer_.rays().isInsideSolid(batch.receiver->space, point.position, gap);
    });
    inParallel(batches, [&](SampleBatch& batch) { batch.varianceFactor = denoiser.varianceFactorOf(batch); });

    const int maxPaths = kSamplingLimits[static_cast<std::size_t>(settings_.quality)].maxPaths;
    for (int limit = kFirstPaths; limit <= 4 * maxPaths && !options_.stop.stop_requested(); limit *= 4) {
      plannedPaths_ = donePaths_;
      for (const SampleBatch& batch : batches)
        plannedPaths_ += std::ssize(batch.points) * (batch.wantedPaths - batch.paths);
      if (plannedPaths_ == donePaths_) break;
      if (limit == kFirstPaths) plannedPaths_ *= 8;
      if (limit > kFirstPaths && limit <= maxPaths && options_.onPreview) {
        if (const scene::SharedBake preview = finish(receivers, batches, denoiser)) options_.onPreview(preview);
      }
      inParallel(batches, [&](SampleBatch& batch) {
        const int before = batch.paths;
        if (batch.wantedPaths == before) return;
        sampleBatch(batch, std::min(batch.wantedPaths, limit), tracer_, settings_);
        reportProgress(std::ssize(batch.points) * (batch.paths - before));
      });
    }
    const scene::SharedBake bake = finish(receivers, batches, denoiser);
    if (!bake) return fail("the bake was cancelled");
    const auto objects = std::ranges::count_if(receivers, [](const Receiver& receiver) { return !receiver.block; });
    return BakeResult{bake, static_cast<std::size_t>(objects), donePaths_};
  }

 private:
  template <class Items, class Work>
  void inParallel(Items& items, const Work& work) {
    QtConcurrent::blockingMap(&pool_, items, [&](typename Items::value_type& item) {
      if (!options_.stop.stop_requested()) work(item);
    });
  }

  void reportProgress(std::int64_t paths) {
    const std::scoped_lock lock(mutex_);
    donePaths_ += paths;
    progress_ = std::max(progress_, 0.95 * static_cast<double>(donePaths_) / static_cast<double>(plannedPaths_));
    if (options_.onProgress) options_.onProgress(progress_);
  }

  bool keepIfUnaffected(const Receiver& receiver) {
    if (!fresh_) return false;
    if (!receiver.block) {
      const auto old = fresh_->objects.find(receiver.ref);
      return old != fresh_->objects.end() && areAlike(old->second->fingerprint, receiver.fingerprint) &&
             kept_.objects.insert(*old).second;
    }
    const auto space = fresh_->spaces.find(receiver.ref.key);
    if (space == fresh_->spaces.end()) return false;
    const auto block = space->second.probes.blocks.find(*receiver.block);
    const auto fingerprint = space->second.fingerprints.find(*receiver.block);
    if (block == space->second.probes.blocks.end() || fingerprint == space->second.fingerprints.end() ||
        !areAlike(fingerprint->second, receiver.fingerprint))
      return false;
    kept_.spaces[space->first].probes.blocks.insert(*block);
    kept_.spaces[space->first].fingerprints.insert(*fingerprint);
    return true;
  }

  /// Null if the bake is cancelled.
  scene::SharedBake finish(std::vector<Receiver>& receivers, std::vector<SampleBatch>& batches,
                           const Denoiser& denoiser) {
    inParallel(batches, [&](const SampleBatch& batch) { denoiser.denoise(batch); });
    scene::Bake bake = kept_;
    const renderer::ProbeGrid grid{probeSpacingOf(settings_)};
    inParallel(receivers, [&](const Receiver& receiver) {
      if (!receiver.block) {
        auto object = std::make_shared<const scene::BakedObject>(bakedObjectOf(receiver, tracer_));
        const std::scoped_lock lock(mutex_);
        bake.objects[receiver.ref] = std::move(object);
        return;
      }
      auto block = std::make_shared<const renderer::ProbeGrid::Block>(
          probeBlockOf(receiver, grid.spacingAt((*receiver.block)[0]), tracer_.rays()));
      const std::scoped_lock lock(mutex_);
      bake.spaces[receiver.ref.key].probes.blocks[*receiver.block] = std::move(block);
      bake.spaces[receiver.ref.key].fingerprints[*receiver.block] = receiver.fingerprint;
    });
    if (options_.stop.stop_requested()) return nullptr;
    for (auto& [id, space] : bake.spaces) space.probes.spacing = grid.spacing;
    scene::packLightmaps(bake);
    return std::make_shared<const scene::Bake>(std::move(bake));
  }

  BakeSettings settings_;
  const BakeOptions& options_;
  PathTracer tracer_;
  scene::SharedBake fresh_;
  scene::Bake kept_;
  QThreadPool pool_;
  std::mutex mutex_;
  std::int64_t donePaths_ = 0;
  std::int64_t plannedPaths_ = 0;
  double progress_ = 0;
};

}  // namespace

Result<BakeResult> bakeLevel(const Level& level, const BakeOptions& options) try {
  const BakeInputs inputs{Geometry(level)};
  if (options.previous && isUpToDate(*options.previous, inputs)) return BakeResult{options.previous};
  return RayScene::create(inputs).and_then([&](const std::unique_ptr<RayScene>& rays) {
    return receiversOf(inputs, *rays).and_then([&](std::vector<Receiver> receivers) {
      return Baker(inputs, *rays, options).run(std::move(receivers));
    });
  });
} catch (const std::bad_alloc&) {
  return fail("there is not enough memory to bake the level; raise 'bake.texel_size'");
}

std::string describe(const BakeResult& result) {
  const std::size_t total = result.bake->objects.size();
  const std::string objects = std::to_string(total) + (total == 1 ? " object" : " objects");
  if (result.bakedObjects == total) return "Baked " + objects + ".";
  return "Baked " + std::to_string(result.bakedObjects) + " of " + objects +
         "; the light on the others has not changed.";
}

}  // namespace limen::bake
