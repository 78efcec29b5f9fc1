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

using Form = YamlNode::Form;

/// A tree's weight is its text plus a little for each node, with every alias expanded.
constexpr std::size_t kNodeWeight = 8;
constexpr std::size_t kMaxWeight = 2 * kMaxFileBytes;

/// Without its children.
std::size_t weightOf(const YamlNode& node) {
  return kNodeWeight + node.text().size() + (node.tag ? std::string_view(node.tag).size() : 0);
}

/// Throwing is the only way to stop the parser from inside an event.
struct Stop : std::exception {};

/// yaml-cpp turns the escapes for U+0085 and U+00A0 into their last UTF-8 byte alone.
std::string withWholeLetters(const std::string& text) {
  std::string whole;
  int owed = 0;
  for (const char byte : text) {
    const int ones = std::countl_one(static_cast<unsigned char>(byte));
    if (ones == 1 && owed <= 0) whole += '\xC2';
    owed = (ones == 1 ? owed : ones) - 1;
    whole += byte;
  }
  return whole;
}

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(YamlSource& source, YamlTree& tree) : source_(source), tree_(tree) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true))
      stop(placeOf(mark), "a second YAML document starts here; a file may hold only one");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (expectsKey()) {
      const std::string_view word = source_.nullWordAt(mark.pos);
      if (word.empty()) stop(placeOf(mark), "a key is missing here");
      return addText(mark, {}, anchor, word, false);
    }
    // The mark of an empty value is that of whatever follows it.
    const bool followsKey = !open_.empty() && open_.back().node.isMap();
    add({{.place = followsKey ? pending_.back().place : placeOf(mark)}, kNodeWeight}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const Result<bool> quoted = source_.passScalar(mark.pos, value);
    if (!quoted) stop(quoted.error().location, quoted.error().cause);
    addText(mark, tag, anchor, *quoted ? withWholeLetters(value) : value, *quoted);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const SourceLocation place = placeOf(mark);
    const auto anchored = anchors_.find(anchor);
    if (anchored == anchors_.end()) stop(place, "this alias lies inside its own anchor, which makes a cycle");
    Subtree copy = anchored->second;
    copy.node.place = place;
    if (static_cast<int>(open_.size()) + copy.height > kMaxNesting) stop(place, nestingCause());
    if (weight_ + copy.weight > kMaxWeight) stop(place, "the aliases expand to more than a file may hold");
    add(copy, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Form::list, mark, tag, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Form::map, mark, tag, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  SourceLocation outermostOpenBracket() const {
    const auto bracket = std::ranges::find(open_, false, &Open::isBlock);
    return bracket == open_.end() ? SourceLocation() : bracket->node.place;
  }

 private:
  struct Subtree {
    YamlNode node;
    std::size_t weight = 0;
    int height = 0;
  };
  struct Open : Subtree {
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::size_t first = 0;  ///< of its children in pending_
    bool isBlock = false;
  };

  SourceLocation placeOf(const YAML::Mark& mark) { return source_.placeAt(mark.pos); }
  void complain(SourceLocation place, std::string cause) { tree_.failures.push_back({std::move(cause), {}, place}); }
  [[noreturn]] void stop(SourceLocation place, std::string cause) {
    complain(place, std::move(cause));
    throw Stop();
  }

  bool expectsKey() const {
    return !open_.empty() && open_.back().node.isMap() && (pending_.size() - open_.back().first) % 2 == 0;
  }

  /// A copy that lasts as long as the tree.
  template <class T>
  const T* keep(std::span<const T> content) {
    T* kept = std::pmr::polymorphic_allocator<T>(tree_.memory.get()).allocate(content.size());
    std::ranges::uninitialized_copy(content, std::span(kept, content.size()));
    return kept;
  }

  template <class T>
  void store(YamlNode& node, std::span<const T> content) {
    if (content.empty()) return;
    node.content = keep(content);
    node.count = static_cast<std::uint32_t>(content.size());
  }

  /// The parser gives `?` or `!` where there is none.
  const char* keepTag(const std::string& tag, SourceLocation place) {
    if (tag.size() <= 1) return nullptr;
    if (tag.size() > kMaxKeyBytes) stop(place, "a tag may be at most " + std::to_string(kMaxKeyBytes) + " bytes long");
    return keep(std::span(tag.c_str(), tag.size() + 1));
  }

  void addText(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor, std::string_view text,
               bool quoted) {
    const SourceLocation place = placeOf(mark);
    YamlNode node{.form = Form::text, .quoted = quoted, .place = place, .tag = keepTag(tag, place)};
    if (expectsKey() && open_.back().isBlock && source_.isIndentedByTab(mark.pos)) {
      complain({node.place.line, 1}, kTabCause);
    }
    store<char>(node, text);
    add({node, weightOf(node)}, anchor);
  }

  void add(const Subtree& subtree, YAML::anchor_t anchor) {
    const YamlNode& node = subtree.node;
    if (expectsKey() && !node.isText())
      stop(node.place, "a key must be text, not " + describe(node) + "; is a ':' missing?");
    if (expectsKey() && node.count > kMaxKeyBytes) {
      stop(node.place, "a key may be at most " + std::to_string(kMaxKeyBytes) + " bytes long");
    }
    weight_ += subtree.weight;
    if (weight_ > kMaxWeight) stop(node.place, "there are more values than a file may hold");
    if (anchor != YAML::NullAnchor) anchors_[anchor] = subtree;
    if (open_.empty()) {
      tree_.root = node;
      return;
    }
    pending_.push_back(node);
    open_.back().weight += subtree.weight;
    open_.back().height = std::max(open_.back().height, subtree.height + 1);
  }

  void open(Form form, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    const SourceLocation place = placeOf(mark);
    if (open_.size() == kMaxNesting) stop(place, nestingCause());
    const YamlNode node{.form = form, .place = place, .tag = keepTag(tag, place)};
    const std::size_t weight = weightOf(node);
    weight_ += weight;
    open_.push_back({{node, weight, 1}, anchor, pending_.size(), style == YAML::EmitterStyle::Block});
  }

  void close() {
    Open closed = open_.back();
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

  /// A map's own keys win over those that it merges, and an earlier merge over a later one.
  void gatherPairs(std::span<const YamlNode> children) {
    std::array<std::byte, 2048> room;
    std::pmr::monotonic_buffer_resource scratch(room.data(), room.size());
    std::pmr::unordered_map<std::string_view, const YamlNode*> keys(&scratch);
    for (std::size_t index = 0; index < children.size(); index += 2) {
      const YamlNode& key = children[index];
      if (isMerge(key)) continue;
      const auto [first, isNew] = keys.emplace(key.text(), &key);
      if (isNew) continue;
      complain(key.place, "duplicate key " + describe(key) + "; it first stands on line " +
                              std::to_string(first->second->place.line));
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
        if (!merged.isMap()) complain(merged.place, "'<<' merges maps, not " + describe(merged));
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
  std::vector<Open> open_;
  std::vector<YamlNode> pending_;
  std::vector<YamlPair> pairs_;
  std::unordered_map<YAML::anchor_t, Subtree> anchors_;
};

/// Returns whether the tree is whole. The parser stops at its first syntax error.
bool buildTree(YamlSource& source, YamlTree& tree, bool mayRetry = true) {
  tree = {.memory = std::make_unique<std::pmr::monotonic_buffer_resource>()};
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
  } catch (const Stop&) {
    return !tree.root.isNothing();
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
  const bool whole = buildTree(*source, tree);
  for (Failure& failure : tree.failures) failure.file = file;
  if (!whole) return tl::unexpected(tree.failuresWith({}));
  tree.comments = source->comments();
  return tree;
}

}  // namespace limen::io
