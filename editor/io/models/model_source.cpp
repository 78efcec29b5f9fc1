#include "editor/io/models/model_source.h"

namespace limen::io {

renderer::Texture SourceMaterial::assignChannel(renderer::Texture texture, const UvChannel& channel, Asset& asset) {
  if (!texture.image) return {};
  const std::size_t index = std::ranges::find(channels, channel) - channels.begin();
  if (index > 1) {
    asset.ignoredFeatures.insert("textures on a third set of texture coordinates");
    return {};
  }
  if (index == channels.size()) channels.push_back(channel);
  texture.usesSecondUv = index == 1;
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
  vertex.uvSource = renderer::UvSource::vertex;
  if (channels.size() > 1) vertex.secondUv = uvOf(channels[1]).value_or(*first);
}

void BoneWeights::add(std::uint32_t bone, float weight) {
  int weakest = 0;
  for (int slot = 1; slot < 4; ++slot) weakest = weights[slot] < weights[weakest] ? slot : weakest;
  if (!(weight > weights[weakest])) return;
  bones[weakest] = bone;
  weights[weakest] = weight;
}

}  // namespace limen::io
