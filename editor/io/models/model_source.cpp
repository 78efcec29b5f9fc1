#include "editor/io/models/model_source.h"

namespace limen::io {

renderer::Texture SourceMaterial::mapped(renderer::Texture texture, const UvChannel& channel, Asset& asset) {
  if (!texture.image) return {};
  const std::size_t place = std::ranges::find(channels, channel) - channels.begin();
  if (place > 1) {
    asset.omissions.insert("textures on a third set of texture coordinates");
    return {};
  }
  if (place == channels.size()) channels.push_back(channel);
  texture.usesSecondUv = place == 1;
  return texture;
}

void SourceMaterial::setUvs(renderer::Vertex& vertex, const std::function<std::optional<glm::vec2>(int)>& uvIn) const {
  const auto uvOf = [&](const UvChannel& channel) -> std::optional<glm::vec2> {
    std::optional<glm::vec2> uv = uvIn(channel.set);
    if (!uv) uv = uvIn(0);
    return uv ? std::optional<glm::vec2>(channel.transform * glm::vec3(*uv, 1)) : std::nullopt;
  };
  const std::optional<glm::vec2> first = uvOf(channels.empty() ? UvChannel() : channels.front());
  if (!first) return;
  vertex.uv = *first;
  vertex.unwrap = renderer::UvSource::own;
  if (channels.size() > 1) vertex.secondUv = uvOf(channels[1]).value_or(*first);
}

void BoneWeights::add(std::uint32_t bone, float weight) {
  int weakest = 0;
  for (int place = 1; place < 4; ++place) weakest = weights[place] < weights[weakest] ? place : weakest;
  if (!(weight > weights[weakest])) return;
  bones[weakest] = bone;
  weights[weakest] = weight;
}

}  // namespace limen::io
