#include "editor/io/yaml/yaml_tree.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <bit>
#include <sstream>
#include <unordered_map>

#include "editor/io/file_io.h"
#include "editor/io/yaml/yaml_source.h"

namespace limen::io {
namespace {

using NodeType = YamlNode::NodeType;

/// Guards against alias bombs. A tree's weight is the size of its text plus a cost per node, with aliases expanded.
constexpr std::size_t kNodeWeight = 8;
constexpr std::size_t kMaxWeight = 2 * kMaxFileBytes;

/// Excludes the node's children.
std::size_t weightOf(const YamlNode& node) {
  return kNodeWeight + node.text().size() + (node.tag ? std::string_view(node.tag).size() : 0);
}

/// Throwing is the only way to stop yaml-cpp from an event handler.
struct StopParsing : std::exception {};

/// yaml-cpp decodes the escapes for U+0085 and U+00A0 without their UTF-8 lead byte. This restores it.
std::string repairUtf8(const std::string& text) {
  std::string repaired;
  int remainingBytes = 0;
  for (const char byte : text) {
    const int ones = std::countl_one(static_cast<unsigned char>(byte));
    if (ones == 1 && remainingBytes <= 0) repaired += '\xC2';
    remainingBytes = (ones == 1 ? remainingBytes : ones) - 1;
    repaired += byte;
  }
  return repaired;
}

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(YamlSource& source, YamlTree& tree) : source_(source), tree_(tree) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true))
      stop(locationOf(mark), "a second YAML document starts here; a file may hold only one");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (expectsKey()) {
      const std::string_view word = source_.nullWordAt(mark.pos);
      if (word.empty()) stop(locationOf(mark), "a key is missing here");
      return addScalar(mark, {}, anchor, word, false);
    }
    // yaml-cpp marks an empty value at the next token, so use the key's location.
    const bool followsKey = !open_.empty() && open_.back().node.isMap();
    add({{.location = followsKey ? pending_.back().location : locationOf(mark)}, kNodeWeight}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const Result<bool> quoted = source_.recordScalar(mark.pos, value);
    if (!quoted) stop(quoted.error().location, quoted.error().cause);
    addScalar(mark, tag, anchor, *quoted ? repairUtf8(value) : value, *quoted);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const SourceLocation location = locationOf(mark);
    const auto anchored = anchors_.find(anchor);
    if (anchored == anchors_.end()) stop(location, "this alias lies inside its own anchor, which makes a cycle");
    Subtree copy = anchored->second;
    copy.node.location = location;
    if (static_cast<int>(open_.size()) + copy.height > kMaxNesting) stop(location, nestingCause());
    if (weight_ + copy.weight > kMaxWeight) stop(location, "the aliases expand to more than a file may hold");
    add(copy, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(NodeType::list, mark, tag, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(NodeType::map, mark, tag, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  SourceLocation outermostOpenBracket() const {
    const auto bracket = std::ranges::find(open_, false, &OpenNode::isBlock);
    return bracket == open_.end() ? SourceLocation() : bracket->node.location;
  }

 private:
  struct Subtree {
    YamlNode node;
    std::size_t weight = 0;
    int height = 0;
  };
  struct OpenNode : Subtree {
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::size_t first = 0;  ///< the index of its first child in pending_
    bool isBlock = false;
  };

  SourceLocation locationOf(const YAML::Mark& mark) { return source_.locationAt(mark.pos); }
  void addError(SourceLocation location, std::string cause) {
    tree_.failures.push_back({std::move(cause), {}, location});
  }
  [[noreturn]] void stop(SourceLocation location, std::string cause) {
    addError(location, std::move(cause));
    throw StopParsing();
  }

  bool expectsKey() const {
    return !open_.empty() && open_.back().node.isMap() && (pending_.size() - open_.back().first) % 2 == 0;
  }

  /// Copies into the tree's arena.
  template <class T>
  const T* copyToArena(std::span<const T> content) {
    T* copy = std::pmr::polymorphic_allocator<T>(tree_.arena.get()).allocate(content.size());
    std::ranges::uninitialized_copy(content, std::span(copy, content.size()));
    return copy;
  }

  template <class T>
  void store(YamlNode& node, std::span<const T> content) {
    if (content.empty()) return;
    node.content = copyToArena(content);
    node.count = static_cast<std::uint32_t>(content.size());
  }

  /// yaml-cpp reports `?` or `!` for a node without a tag.
  const char* copyTag(const std::string& tag, SourceLocation location) {
    if (tag.size() <= 1) return nullptr;
    if (tag.size() > kMaxKeyBytes)
      stop(location, "a tag may be at most " + std::to_string(kMaxKeyBytes) + " bytes long");
    return copyToArena(std::span(tag.c_str(), tag.size() + 1));
  }

  void addScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor, std::string_view text,
                 bool quoted) {
    const SourceLocation location = locationOf(mark);
    YamlNode node{.type = NodeType::scalar, .quoted = quoted, .location = location, .tag = copyTag(tag, location)};
    if (expectsKey() && open_.back().isBlock && source_.isIndentedByTab(mark.pos)) {
      addError({node.location.line, 1}, kTabCause);
    }
    store<char>(node, text);
    add({node, weightOf(node)}, anchor);
  }

  void add(const Subtree& subtree, YAML::anchor_t anchor) {
    const YamlNode& node = subtree.node;
    if (expectsKey() && !node.isScalar())
      stop(node.location, "a key must be text, not " + describe(node) + "; is a ':' missing?");
    if (expectsKey() && node.count > kMaxKeyBytes) {
      stop(node.location, "a key may be at most " + std::to_string(kMaxKeyBytes) + " bytes long");
    }
    weight_ += subtree.weight;
    if (weight_ > kMaxWeight) stop(node.location, "there are more values than a file may hold");
    if (anchor != YAML::NullAnchor) anchors_[anchor] = subtree;
    if (open_.empty()) {
      tree_.root = node;
      return;
    }
    pending_.push_back(node);
    open_.back().weight += subtree.weight;
    open_.back().height = std::max(open_.back().height, subtree.height + 1);
  }

  void open(NodeType type, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const SourceLocation location = locationOf(mark);
    if (open_.size() == kMaxNesting) stop(location, nestingCause());
    const YamlNode node{.type = type, .location = location, .tag = copyTag(tag, location)};
    const std::size_t weight = weightOf(node);
    weight_ += weight;
    open_.push_back({{node, weight, 1}, anchor, pending_.size(), style == YAML::EmitterStyle::Block});
  }

  void close() {
    OpenNode closed = open_.back();
    open_.pop_back();
    const auto children = std::span<const YamlNode>(pending_).subspan(closed.first);
    if (closed.node.isMap()) {
      gatherPairs(children);
      store<YamlPair>(closed.node, pairs_);
    } else {
      store(closed.node, children);
    }
    pending_.resize(closed.first);
    weight_ -= closed.weight;
    add(closed, closed.anchor);
  }

  static bool isMerge(const YamlNode& key) { return !key.quoted && key.text() == "<<"; }

  /// A map's own keys take precedence over merged ones, and an earlier merge over a later one.
  void gatherPairs(std::span<const YamlNode> children) {
    std::array<std::byte, 2048> buffer;
    std::pmr::monotonic_buffer_resource scratch(buffer.data(), buffer.size());
    std::pmr::unordered_map<std::string_view, const YamlNode*> keys(&scratch);
    for (std::size_t index = 0; index < children.size(); index += 2) {
      const YamlNode& key = children[index];
      if (isMerge(key)) continue;
      const auto [first, isNew] = keys.emplace(key.text(), &key);
      if (isNew) continue;
      addError(key.location, "duplicate key " + describe(key) + "; it first appears on line " +
                                 std::to_string(first->second->location.line));
    }
    pairs_.clear();
    for (std::size_t index = 0; index < children.size(); index += 2) {
      const YamlNode& key = children[index];
      const YamlNode& value = children[index + 1];
      if (!isMerge(key)) {
        if (keys[key.text()] == &key) pairs_.push_back({key, value});
        continue;
      }
      for (const YamlNode& merged : value.isList() ? value.items() : std::span(&value, 1)) {
        if (!merged.isMap()) addError(merged.location, "'<<' merges maps, not " + describe(merged));
        for (const YamlPair& pair : merged.pairs()) {
          if (keys.emplace(pair.key.text(), nullptr).second) pairs_.emplace_back(pair).key.merged = true;
        }
      }
    }
  }

  YamlSource& source_;
  YamlTree& tree_;
  bool started_ = false;
  std::size_t weight_ = 0;
  std::vector<OpenNode> open_;
  std::vector<YamlNode> pending_;
  std::vector<YamlPair> pairs_;
  std::unordered_map<YAML::anchor_t, Subtree> anchors_;
};

/// Returns whether the tree is complete. yaml-cpp stops at the first syntax error.
bool buildTree(YamlSource& source, YamlTree& tree, bool mayRetry = true) {
  tree = {.arena = std::make_unique<std::pmr::monotonic_buffer_resource>()};
  TreeBuilder builder(source, tree);
  try {
    std::istringstream stream(source.text());
    YAML::Parser parser(stream);
    if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
    return true;
  } catch (const YAML::Exception& error) {
    if (mayRetry && error.msg.starts_with(YAML::ErrorMsg::INVALID_UNICODE)) {
      source.joinSurrogateEscapes();
      return buildTree(source, tree, false);
    }
    Failure failure = source.explainSyntaxError(error.mark.pos, error.msg);
    if (const int since = builder.outermostOpenBracket().line; since > 0 && since < failure.location.line)
      failure.cause += " (a bracket is open since line " + std::to_string(since) + ")";
    tree.failures = {failure};
    return false;
  } catch (const StopParsing&) {
    return !tree.root.isNull();
  }
}

}  // namespace

std::vector<Failure> YamlTree::failuresWith(std::vector<Failure> found) const {
  found.insert(found.begin(), failures.begin(), failures.end());
  std::ranges::stable_sort(found, {}, &Failure::location);
  return found;
}

tl::expected<YamlTree, std::vector<Failure>> parseYaml(std::string_view bytes, const std::string& file) {
  if (bytes.size() > kMaxFileBytes) {
    const std::string limit = std::to_string(kMaxFileBytes >> 20);
    return tl::unexpected(std::vector{Failure{"the file is larger than the limit of " + limit + " MB", file}});
  }
  Result<YamlSource> source = YamlSource::decode(bytes);
  if (!source) return tl::unexpected(std::vector{Failure{source.error().cause, file, source.error().location}});
  YamlTree tree;
  const bool isComplete = buildTree(*source, tree);
  for (Failure& failure : tree.failures) failure.file = file;
  if (!isComplete) return tl::unexpected(tree.failuresWith({}));
  tree.comments = source->comments();
  return tree;
}

}  // namespace limen::io
