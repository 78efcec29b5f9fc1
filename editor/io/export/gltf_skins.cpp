#include "editor/io/export/gltf_skins.h"

#include <glm/gtx/matrix_decompose.hpp>

#include "editor/engine/geometry/model_geometry.h"

namespace limen::io {
namespace {

int addJointNode(tinygltf::Model& model, int parent, const std::string& name, const glm::dmat4& pose) {
  glm::dvec3 scale(1);
  glm::dquat rotation(1, 0, 0, 0);
  glm::dvec3 position(0);
  glm::dvec3 skew;
  glm::dvec4 perspective;
  glm::decompose(pose, scale, rotation, position, skew, perspective);
  model.nodes[parent].children.push_back(static_cast<int>(model.nodes.size()));
  tinygltf::Node& node = model.nodes.emplace_back();
  node.name = name;
  node.translation = {position.x, position.y, position.z};
  node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
  node.scale = {scale.x, scale.y, scale.z};
  return model.nodes[parent].children.back();
}

template <class Value>
int addFloats(GltfResources& resources, const std::vector<Value>& values, int type, int target = 0) {
  return resources.addAccessor(std::as_bytes(std::span(values)), type, TINYGLTF_COMPONENT_TYPE_FLOAT, target);
}

glm::vec3 asFloats(const glm::dvec3& vector) { return vector; }
glm::vec4 asFloats(const glm::dquat& rotation) {
  return glm::normalize(glm::dvec4(rotation.x, rotation.y, rotation.z, rotation.w));
}

void addAnimation(tinygltf::Model& model, GltfResources& resources, const std::string& name,
                  const renderer::Skeleton::Clip& clip, const std::vector<int>& joints) {
  tinygltf::Animation animation;
  animation.name = name;
  const auto addChannel = [&](int joint, const char* path, const auto& keys) {
    std::vector<float> times;
    std::vector<decltype(asFloats(keys[0].second))> values;
    for (const auto& [seconds, value] : keys) {
      times.push_back(static_cast<float>(seconds));
      values.push_back(asFloats(value));
    }
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = static_cast<int>(animation.samplers.size());
    channel.target_node = joints[joint];
    channel.target_path = path;
    tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
    sampler.input = addFloats(resources, times, TINYGLTF_TYPE_SCALAR);
    model.accessors.back().minValues = {times.front()};
    model.accessors.back().maxValues = {times.back()};
    sampler.output = addFloats(resources, values, values[0].length());
  };
  for (const renderer::Skeleton::Track& track : clip.tracks) {
    addChannel(track.joint, "translation", track.positions);
    addChannel(track.joint, "rotation", track.rotations);
    addChannel(track.joint, "scale", track.scales);
  }
  if (!animation.channels.empty()) model.animations.push_back(std::move(animation));
}

void addWeights(GltfResources& resources, const renderer::Skeleton& skeleton, const Primitive& source,
                tinygltf::Primitive& primitive) {
  std::vector<glm::u16vec4> bones;
  std::vector<glm::vec4> weights;
  for (const std::uint32_t index : source.skinnedVertices) {
    const renderer::Skeleton::SkinnedVertex& vertex = skeleton.bindPose[index];
    bones.emplace_back(vertex.bones[0], vertex.bones[1], vertex.bones[2], vertex.bones[3]);
    weights.push_back(vertex.weights);
  }
  primitive.attributes["JOINTS_0"] =
      resources.addAccessor(std::as_bytes(std::span(bones)), TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                            TINYGLTF_TARGET_ARRAY_BUFFER);
  primitive.attributes["WEIGHTS_0"] = addFloats(resources, weights, TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER);
}

}  // namespace

QJsonObject addSkinnedModel(tinygltf::Model& model, GltfResources& resources, UniqueNames& names, int node,
                            const ExportNode& source, const Object& object) {
  const renderer::AnimationState state = animationStateOf(object);
  const renderer::Skeleton& skeleton = *state.skeleton;
  const int root = addJointNode(model, node, names.claim(source.name + "-model"), modelToObject(object));
  std::vector<int> joints;
  for (const renderer::Skeleton::Joint& joint : skeleton.joints) {
    const int parent = joint.parent == renderer::kNone ? root : joints[joint.parent];
    joints.push_back(addJointNode(model, parent, names.claim(source.name + "-" + joint.name), joint.rest));
  }
  // glTF allows a node only once in a skin, while several bones may share a joint. So each bone gets a node of its own.
  tinygltf::Skin skin;
  std::vector<glm::mat4> inverseBinds;
  for (const renderer::Skeleton::Bone& bone : skeleton.bones) {
    skin.joints.push_back(addJointNode(model, joints[bone.joint], names.claim(source.name + "-bone"), glm::dmat4(1)));
    inverseBinds.emplace_back(bone.inverseBind);
  }
  skin.joints.insert(skin.joints.end(), joints.begin(), joints.end());
  inverseBinds.resize(skin.joints.size(), glm::mat4(1));
  skin.inverseBindMatrices = addFloats(resources, inverseBinds, TINYGLTF_TYPE_MAT4);

  const int meshNode = addJointNode(model, root, names.claim(source.name + "-mesh"), glm::dmat4(1));
  const int mesh = model.nodes[meshNode].mesh = resources.meshFor(source.primitives, source.name);
  model.nodes[meshNode].skin = static_cast<int>(model.skins.size());
  model.skins.push_back(std::move(skin));
  for (std::size_t index = 0; index < source.primitives->size(); ++index)
    addWeights(resources, skeleton, (*source.primitives)[index], model.meshes[mesh].primitives[index]);

  QJsonObject extras;
  if (state.lookAtJoint != renderer::kNone)
    extras["look_at_bone"] = QString::fromStdString(model.nodes[joints[state.lookAtJoint]].name);
  if (state.clip != renderer::kNone) {
    const std::string name = "clip" + std::to_string(model.skins.size());
    addAnimation(model, resources, name, skeleton.clips[state.clip], joints);
    extras["animation_name"] = QString::fromStdString(name);
  }
  return extras;
}

}  // namespace limen::io
