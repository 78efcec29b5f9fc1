out vec2 uv;

void main() {
  place();
#ifdef CUTOUT
  uv = onPictures();
#endif
}
