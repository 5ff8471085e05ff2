#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/hotspot/xml/elements.h"
#include "core/model/reader.h"

namespace jitlens::hotspot {

/// Recovers the console text that the VM copied into its log: each listing and graph, and each thread's other lines.
class EmbeddedText {
 public:
  void switch_thread(std::uint64_t thread) { thread_ = thread; }
  void add_text(std::string_view escaped);
  /// At a `print_nmethod`, `opto_assembly` or `ideal` element.
  void begin_block(const Element& element);
  void end_block();

  /// Adds one document for each block and thread, named and placed as `log` is.
  Result<> hand_over(const Document& log, std::vector<Document>& documents);

 private:
  struct Piece {
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
    std::optional<std::uint32_t> compile_id;
    std::string phase;
  };
  struct Thread {
    std::string plain;
    std::optional<Piece> block;
    std::string block_text;
  };

  void spool(Piece piece, std::string_view text);

  std::uint64_t thread_ = 0;
  std::uint64_t last_writer_ = 0;
  std::map<std::uint64_t, Thread> threads_;
  io::Spool spool_;
  std::vector<Piece> pieces_;
  Result<> status_;
};

}  // namespace jitlens::hotspot
