// Builds small glTF files for tests.
#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "tests/support/namespaces.h"

namespace limen::test {

class GltfWriter {
 public:
  /// Adds the next accessor. `type` is "VEC3" or the like.
  template <class Number>
  GltfWriter& add(const QString& type, const std::vector<Number>& numbers, bool isNormalised = false) {
    const QByteArray bytes(reinterpret_cast<const char*>(numbers.data()), std::ssize(numbers) * sizeof(Number));
    const int components = type == "SCALAR" ? 1 : type.back().digitValue();
    const int integerType = (sizeof(Number) == 1 ? 5120 : 5122) + (std::is_unsigned_v<Number> ? 1 : 0);
    accessors_ << QJsonObject{{"bufferView", views_.size()},
                              {"type", type},
                              {"componentType", std::is_integral_v<Number> ? integerType : 5126},
                              {"normalized", isNormalised},
                              {"count", static_cast<int>(numbers.size()) / components}};
    views_ << QJsonObject{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    buffer_ += bytes + QByteArray((4 - bytes.size() % 4) % 4, 0);
    return *this;
  }

  /// `keys` are the file's other top-level keys, as JSON without the braces. Without "nodes", one holds mesh 0.
  std::string text(const QString& keys) const {
    QJsonObject root = QJsonDocument::fromJson(('{' + keys + '}').toUtf8()).object();
    if (root.empty()) throw std::runtime_error("not JSON: " + keys.toStdString());
    if (!root.contains("nodes")) root["nodes"] = QJsonArray{QJsonObject{{"mesh", 0}}};
    root["asset"] = QJsonObject{{"version", "2.0"}};
    root["scenes"] = QJsonArray{QJsonObject{{"nodes", QJsonArray{0}}}};
    root["accessors"] = accessors_;
    root["bufferViews"] = views_;
    const QString uri = "data:application/octet-stream;base64," + buffer_.toBase64();
    root["buffers"] = QJsonArray{QJsonObject{{"byteLength", buffer_.size()}, {"uri", uri}}};
    return QJsonDocument(root).toJson().toStdString();
  }

 private:
  QJsonArray accessors_;
  QJsonArray views_;
  QByteArray buffer_;
};

}  // namespace limen::test
