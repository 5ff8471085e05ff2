#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/io/contents.h"
#include "core/model/graph.h"

namespace jitlens::hotspot {

struct XmlHead {
  std::string name;
  std::string compile_id;
  std::string vm;
  bool osr = false;
  bool difference = false;
};

/// The properties of a `group` or a `graph`, from text that starts with that element and may be cut anywhere.
XmlHead read_xml_head(std::string text);

/// Reads one `graph` element.
Result<Graph> read_xml_graph(const io::Contents& element);

struct XmlGraphState;

/// The graphs of a group in which each one lists only what changed since the one before.
class XmlDifferences {
 public:
  XmlDifferences();
  ~XmlDifferences();

  std::size_t add(io::Contents element);
  /// Safe on any thread. Going forwards costs one step.
  Result<Graph> read(std::size_t index);

 private:
  std::vector<io::Contents> elements_;
  std::mutex mutex_;
  std::unique_ptr<XmlGraphState> state_;
  std::size_t applied_ = 0;
};

}  // namespace jitlens::hotspot
