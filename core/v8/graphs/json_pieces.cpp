#include "core/v8/graphs/json_pieces.h"

#include "core/io/chunks.h"

namespace jitlens::v8 {
namespace {

constexpr std::size_t kLongestKey = 16;

class JsonCutter {
 public:
  explicit JsonCutter(const io::Contents& file) : file_(file) {}

  void read(std::string_view text, std::uint64_t offset) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char c = text[at];
      if (in_string_) {
        if (c == '\\') ++at;
        in_string_ = c != '"';
        if (in_string_ && depth_ == 1 && key_.size() < kLongestKey) key_ += c;
      } else if (c == '"') {
        in_string_ = true;
        if (depth_ == 1) key_.clear();
      } else if (c == '{' || c == '[') {
        if (++depth_ == piece_depth()) start_ = offset + at;
      } else if ((c == '}' || c == ']') && depth_ > 0) {
        if (depth_ == piece_depth()) take(file_.slice(start_, offset + at + 1 - start_));
        pieces_.complete = --depth_ == 0;
      }
    }
  }

  TurboPieces& pieces() { return pieces_; }

 private:
  std::uint64_t piece_depth() const { return key_ == "phases" ? 3 : 2; }

  void take(io::Contents piece) {
    if (key_ == "phases") {
      pieces_.phases.push_back(std::move(piece));
    } else if (key_ == "function") {
      pieces_.function = std::move(piece);
    } else if (key_ == "sources") {
      pieces_.sources = std::move(piece);
    } else if (key_ == "inlinings") {
      pieces_.inlinings = std::move(piece);
    }
  }

  const io::Contents& file_;
  TurboPieces pieces_;
  std::string key_;  // Of the top-level member that is being read.
  std::uint64_t depth_ = 0;
  std::uint64_t start_ = 0;
  bool in_string_ = false;
};

}  // namespace

Result<TurboPieces> cut_turbo_json(const io::Contents& file, Progress& progress) {
  JsonCutter cutter(file);
  const auto cut = [&](const io::Chunk& chunk) {
    cutter.read(chunk.text, chunk.offset);
    return true;
  };
  if (const Result<> read = io::for_each_chunk(file, progress, [](const io::Chunk&) {}, cut); !read)
    return fail(read.error());
  return std::move(cutter.pieces());
}

}  // namespace jitlens::v8
