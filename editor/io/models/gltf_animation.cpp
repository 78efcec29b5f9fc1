#include "editor/io/models/gltf_animation.h"

#include <glm/gtx/spline.hpp>

namespace limen::io {
namespace {

using Keyframes = renderer::Skeleton::Keys<glm::dvec4>;

/// A skeleton interpolates linearly, so a step becomes two keys at the same time, and a spline is sampled.
Result<Keyframes> keyframesOf(GltfFile& file, const QJsonValue& sampler) {
  constexpr int kSamplesPerSpline = 6;
  const Result<GltfValues> times = file.accessor(sampler["input"]);
  const Result<GltfValues> values = times ? file.accessor(sampler["output"]) : times;
  if (!values) return tl::unexpected(values.error());
  const bool isSpline = sampler["interpolation"] == "CUBICSPLINE";
  const bool isStepped = sampler["interpolation"] == "STEP";
  const std::vector<double>& seconds = times->numbers;
  const bool isFinite = std::ranges::all_of(seconds, [](double time) { return std::isfinite(time); });
  if (seconds.empty() || values->count() != seconds.size() * (isSpline ? 3 : 1) || !isFinite ||
      !std::ranges::is_sorted(seconds)) {
    return fail("the times of an animation are out of order, or do not fit its values");
  }
  Keyframes keys;
  for (std::size_t key = 0; key < seconds.size(); ++key) {
    // A spline has an in-tangent, a value and an out-tangent for each key.
    const glm::dvec4 value = values->at(isSpline ? 3 * key + 1 : key);
    if (key > 0 && isStepped) keys.emplace_back(seconds[key], values->at(key - 1));
    for (int sample = 1; key > 0 && isSpline && sample < kSamplesPerSpline; ++sample) {
      const double duration = seconds[key] - seconds[key - 1];
      const double fraction = static_cast<double>(sample) / kSamplesPerSpline;
      keys.emplace_back(seconds[key - 1] + duration * fraction,
                        glm::hermite(values->at(3 * key - 2), values->at(3 * key - 1) * duration, value,
                                     values->at(3 * key) * duration, fraction));
    }
    keys.emplace_back(seconds[key], value);
  }
  return keys;
}

renderer::Skeleton::Track restPoseTrackOf(int joint, const QJsonValue& node) {
  return {joint,
          {{0, vectorIn(node["translation"], glm::dvec3(0))}},
          {{0, quaternionOf(vectorIn(node["rotation"], glm::dvec4(0, 0, 0, 1)))}},
          {{0, vectorIn(node["scale"], glm::dvec3(1))}}};
}

}  // namespace

Result<renderer::Skeleton::Clip> readGltfAnimation(GltfFile& file, const QJsonValue& animation,
                                                   const std::map<int, int>& joints, Asset& asset) {
  renderer::Skeleton::Clip clip{animation["name"].toString().toStdString()};
  std::map<int, renderer::Skeleton::Track> tracks;
  for (const QJsonValue channel : animation["channels"].toArray()) {
    const QJsonValue node = channel["target"]["node"];
    const QString path = channel["target"]["path"].toString();
    const auto joint = joints.find(node.toInt(-1));
    if (path == "weights") asset.ignoredFeatures.insert("animated morph targets");
    if (joint == joints.end() || (path != "translation" && path != "rotation" && path != "scale")) continue;
    const Result<Keyframes> keys = keyframesOf(file, animation["samplers"][channel["sampler"].toInt(-1)]);
    if (!keys) return tl::unexpected(keys.error());
    clip.seconds = std::max(clip.seconds, keys->back().first);
    renderer::Skeleton::Track& track =
        tracks.try_emplace(joint->second, restPoseTrackOf(joint->second, file.item("nodes", node))).first->second;
    if (path == "rotation") {
      track.rotations.clear();
      for (const auto& [seconds, value] : *keys) track.rotations.emplace_back(seconds, quaternionOf(value));
    } else {
      (path == "scale" ? track.scales : track.positions).assign(keys->begin(), keys->end());
    }
  }
  for (auto& [joint, track] : tracks) clip.tracks.push_back(std::move(track));
  return clip;
}

}  // namespace limen::io
