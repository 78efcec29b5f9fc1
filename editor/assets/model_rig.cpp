#include "editor/assets/model_rig.h"

namespace limen {
namespace {

/// Where a file does not say.
constexpr double kUsualTicksPerSecond = 25;

glm::dquat fromAssimp(const aiQuaternion& turn) { return {turn.w, turn.x, turn.y, turn.z}; }
using limen::fromAssimp;

template <class Key, class Rest>
auto keysOf(const Key* first, unsigned count, double ticksPerSecond, const Rest& rest) {
  render::Rig::Keys<decltype(fromAssimp(rest))> keys;
  for (const Key& key : std::span(first, count)) keys.emplace_back(key.mTime / ticksPerSecond, fromAssimp(key.mValue));
  if (keys.empty()) keys.emplace_back(0, fromAssimp(rest));
  return keys;
}

/// A vertex keeps its four strongest bones.
void weigh(render::Rig::Binding& binding, std::uint32_t bone, float weight) {
  int weakest = 0;
  for (int place = 1; place < 4; ++place) weakest = binding.weights[place] < binding.weights[weakest] ? place : weakest;
  if (!(weight > binding.weights[weakest])) return;
  binding.bones[weakest] = bone;
  binding.weights[weakest] = weight;
}

}  // namespace

RigBuilder::RigBuilder(const aiScene& scene, const glm::dmat4& uprighting) {
  rig_.joints.push_back({{}, render::kNone, uprighting});
  std::vector<const aiNode*> nodes{scene.mRootNode};
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    const aiNode& node = *nodes[next];
    joints_[&node] = static_cast<int>(rig_.joints.size());
    jointsByName_.emplace(node.mName.C_Str(), joints_[&node]);
    rig_.joints.push_back(
        {node.mName.C_Str(), next == 0 ? 0 : joints_[node.mParent], fromAssimp(node.mTransformation)});
    nodes.insert(nodes.end(), node.mChildren, node.mChildren + node.mNumChildren);
  }
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) addClip(*animation);
}

void RigBuilder::addClip(const aiAnimation& animation) {
  const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : kUsualTicksPerSecond;
  render::Rig::Clip clip{animation.mName.C_Str(), animation.mDuration / rate};
  for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
    const auto joint = jointsByName_.find(channel->mNodeName.C_Str());
    if (joint == jointsByName_.end()) continue;
    aiVector3D scale;
    aiQuaternion turn;
    aiVector3D position;
    std::ranges::find(joints_, joint->second, &std::pair<const aiNode* const, int>::second)
        ->first->mTransformation.Decompose(scale, turn, position);
    clip.tracks.push_back({joint->second, keysOf(channel->mPositionKeys, channel->mNumPositionKeys, rate, position),
                           keysOf(channel->mRotationKeys, channel->mNumRotationKeys, rate, turn),
                           keysOf(channel->mScalingKeys, channel->mNumScalingKeys, rate, scale)});
  }
  if (!clip.tracks.empty()) rig_.clips.push_back(std::move(clip));
}

void RigBuilder::add(const aiMesh& mesh, const aiNode& node) {
  rig_.bindings.resize(rig_.bindings.size() + mesh.mNumVertices);
  const std::span bindings = std::span(rig_.bindings).last(mesh.mNumVertices);
  const auto own = static_cast<std::uint32_t>(rig_.bones.size());
  rig_.bones.push_back({joints_.at(&node)});
  for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    const auto joint = jointsByName_.find(bone->mName.C_Str());
    if (joint == jointsByName_.end()) continue;
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
      if (weight.mVertexId < bindings.size()) weigh(bindings[weight.mVertexId], rig_.bones.size(), weight.mWeight);
    }
    rig_.bones.push_back({joint->second, fromAssimp(bone->mOffsetMatrix)});
  }
  for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
    render::Rig::Binding& binding = bindings[index];
    binding.position = fromAssimp(mesh.mVertices[index]);
    if (mesh.HasNormals()) binding.normal = fromAssimp(mesh.mNormals[index]);
    if (binding.weights == glm::vec4(0)) weigh(binding, own, 1);
    binding.weights /= glm::dot(binding.weights, glm::vec4(1));
    for (int place = 0; place < 4; ++place) {
      render::Rig::Bone& bone = rig_.bones[binding.bones[place]];
      if (binding.weights[place] > 0) bone.held.include(glm::dvec3(bone.offset * glm::dvec4(binding.position, 1)));
    }
  }
}

}  // namespace limen
