#include "editor/engine/scene/bake.h"

#include <stb_rect_pack.h>

#include <span>
#include <utility>

namespace limen::scene {
namespace {

/// The largest texture that WebGL 2 guarantees.
constexpr int kMaxAtlasSize = 2048;

void copyIntoAtlas(std::span<const renderer::PackedLight> texels, int width, const glm::ivec3& origin,
                   renderer::LightmapAtlas& atlas) {
  for (std::ptrdiff_t row = 0; row < std::ssize(texels) / width; ++row) {
    std::ranges::copy(
        texels.subspan(row * width, width),
        atlas.texels.begin() + (std::ptrdiff_t{origin.z} * atlas.size + origin.y + row) * atlas.size + origin.x);
  }
}

/// Null if the bake has none for it.
std::shared_ptr<const renderer::StaticLight> staticLightOf(const SharedBake& bake, const Ref& ref) {
  return bake && bake->objects.contains(ref) ? bake->packed->objects.at(ref) : nullptr;
}

}  // namespace

std::vector<glm::ivec3> packRectangles(const std::vector<glm::ivec2>& sizes, const glm::ivec2& pageSize) {
  std::vector<stbrp_rect> waiting;
  waiting.reserve(sizes.size());
  for (const glm::ivec2& size : sizes)
    waiting.push_back(
        {static_cast<int>(waiting.size()), static_cast<stbrp_coord>(size.x), static_cast<stbrp_coord>(size.y)});
  std::vector<glm::ivec3> positions(sizes.size());
  std::vector<stbrp_node> nodes(pageSize.x);
  for (int page = 0; !waiting.empty(); ++page) {
    stbrp_context context;
    stbrp_init_target(&context, pageSize.x, pageSize.y, nodes.data(), pageSize.x);
    stbrp_pack_rects(&context, waiting.data(), static_cast<int>(waiting.size()));
    for (const stbrp_rect& rect : waiting) positions[rect.id] = {rect.x, rect.y, page};
    std::erase_if(waiting, [](const stbrp_rect& rect) { return rect.was_packed != 0; });
  }
  return positions;
}

void packLightmaps(Bake& bake) {
  std::vector<glm::ivec2> sizes;
  for (const auto& [ref, object] : bake.objects) {
    if (object->layout) sizes.push_back(object->layout->size);
    sizes.insert(sizes.end(), object->detailTiles.size(), glm::ivec2(renderer::kDetailTileSize));
  }
  double area = 0;
  int longest = 0;
  for (const glm::ivec2& size : sizes) {
    area += size.x * size.y;
    longest = std::max({longest, size.x, size.y});
  }
  renderer::LightmapAtlas atlas{std::min(std::max(longest, static_cast<int>(std::sqrt(area * 1.25))), kMaxAtlasSize)};
  const std::vector<glm::ivec3> origins = packRectangles(sizes, glm::ivec2(atlas.size));
  for (const glm::ivec3& origin : origins) atlas.pages = std::max(atlas.pages, origin.z + 1);
  atlas.texels.resize(static_cast<std::size_t>(atlas.size) * atlas.size * atlas.pages);

  PackedLightmaps packed;
  auto next = origins.begin();
  for (const auto& [ref, object] : bake.objects) {
    renderer::StaticLight light{.cube = object->cube};
    if (object->layout) {
      const glm::ivec3 origin = light.lightmapOrigin.emplace(*next++);
      copyIntoAtlas(object->texels, object->layout->size.x, origin, atlas);
      for (const DetailTile& tile : object->detailTiles) {
        atlas.detailTiles.push_back({origin + glm::ivec3(tile.cell, 0), *next});
        copyIntoAtlas(tile.texels, renderer::kDetailTileSize, *next++, atlas);
      }
    }
    packed.objects[ref] = std::make_shared<const renderer::StaticLight>(light);
  }
  if (atlas.pages > 0) packed.atlas = std::make_shared<const renderer::LightmapAtlas>(std::move(atlas));
  bake.packed = std::make_shared<const PackedLightmaps>(std::move(packed));
}

Changes BakeBinder::setBake(SharedBake bake) {
  const SharedBake old = std::exchange(bake_, std::move(bake));
  std::set<Ref> changed;
  for (const auto& [one, other] : {std::pair{old, bake_}, {bake_, old}}) {
    if (!one) continue;
    for (const auto& [ref, object] : one->objects) {
      if (staticLightOf(one, ref) != staticLightOf(other, ref)) changed.insert(ref);
    }
    for (const Id& id : one->changeableObjects) {
      if (!other || !other->changeableObjects.contains(id)) changed.insert({Kind::object, id});
    }
  }
  std::erase_if(meshes_, [&](const auto& pair) { return !bake_ || pair.second.layout.expired(); });
  return {changed.begin(), changed.end()};
}

void BakeBinder::bind(const Ref& owner, renderer::Instance& instance) {
  const auto isEffect = [](const auto& material) { return material->isEffectVolume(); };
  // Bodies and movers have local UVs.
  instance.usesProbes = owner.kind != Kind::object || instance.localUvs ||
                        std::ranges::any_of(instance.materials, isEffect) ||
                        (bake_ && bake_->changeableObjects.contains(owner.key));
  if (instance.staticLight || !instance.mesh) return;
  instance.staticLight = staticLightOf(bake_, owner);
  if (!instance.staticLight || !instance.staticLight->lightmapOrigin) return;

  const std::shared_ptr<const LightmapLayout>& layout = bake_->objects.at(owner)->layout;
  MappedMesh& mapped = meshes_[layout.get()];
  if (mapped.layout.expired() || mapped.original != instance.mesh)
    mapped = {instance.mesh, layout,
              std::make_shared<const renderer::Mesh>(withLightmapTexels(*instance.mesh, *layout))};
  instance.mesh = mapped.mesh;
}

}  // namespace limen::scene
