out vec2 uv;

void main() {
  place(posed(position));
#ifdef CUTOUT
  uv = onPictures();
#endif
}
