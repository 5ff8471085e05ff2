#include "core/hotspot/xml/embedded_text.h"

#include "core/base/text.h"

namespace jitlens::hotspot {
namespace {

// The banner and the frame layout of a C2 listing are printed before its element opens.
std::string take_frame_layout(std::string& plain) {
  std::size_t start = plain.size();
  while (start > 1) {
    const std::size_t line = plain.rfind('\n', start - 2) + 1;
    if (plain[line] != '#' && plain[line] != '=') break;
    start = line;
    if (plain[line] == '=') break;
  }
  std::string layout = plain.substr(start);
  plain.resize(start);
  return layout;
}

}  // namespace

void EmbeddedText::add_text(std::string_view escaped) {
  Thread& thread = threads_[thread_];
  std::string& text = thread.block ? thread.block_text : thread.plain;
  // A switch of threads ends the line. If the thread then ends it again, the first line feed was not its own.
  if (std::exchange(last_writer_, thread_) != thread_ && text.ends_with('\n')) take_prefix(escaped, "\n");
  append_without_entities(escaped, text);
}

void EmbeddedText::begin_block(const Element& element) {
  end_block();
  Thread& thread = threads_[thread_];
  std::string buffer;
  thread.block = Piece{.compile_id = parse_integer<std::uint32_t>(element.value(Key::CompileId)),
                       .phase = std::string(without_entities(element.value(Key::CompilePhase), buffer))};
  if (element.tag == Tag::OptoAssembly) thread.block_text = take_frame_layout(thread.plain);
}

void EmbeddedText::end_block() {
  Thread& thread = threads_[thread_];
  if (thread.block) spool(std::move(*thread.block), thread.block_text);
  thread.block.reset();
  thread.block_text.clear();
}

void EmbeddedText::spool(Piece piece, std::string_view text) {
  if (!status_ || trim(text).empty()) return;
  piece.offset = spool_.size();
  piece.length = text.size();
  pieces_.push_back(std::move(piece));
  status_ = spool_.append(text);
}

Result<> EmbeddedText::hand_over(const Document& log, std::vector<Document>& documents) {
  for (auto& [id, thread] : threads_) {
    switch_thread(id);
    end_block();
    spool({}, std::exchange(thread.plain, {}));
  }
  if (!status_ || pieces_.empty()) return status_;
  const Result<io::Contents> all = spool_.contents();
  if (!all) return fail(all.error());
  for (Piece& piece : pieces_) {
    documents.push_back({.name = log.name,
                         .path = log.path,
                         .contents = all->slice(piece.offset, piece.length),
                         .run = log.run,
                         .compile_id = piece.compile_id,
                         .phase = std::move(piece.phase)});
  }
  return {};
}

}  // namespace jitlens::hotspot
