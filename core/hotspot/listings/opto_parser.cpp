#include <algorithm>
#include <string>

#include "core/base/text.h"
#include "core/hotspot/listings/control_flow.h"
#include "core/hotspot/listings/idioms.h"
#include "core/hotspot/listings/instruction_text.h"
#include "core/hotspot/listings/layout.h"
#include "core/hotspot/listings/line_forms.h"
#include "core/hotspot/listings/opto_frames.h"
#include "core/hotspot/listings/parsers.h"
#include "core/hotspot/listings/wrapped_text.h"

namespace jitlens::hotspot::listings {
namespace {

/// Tells the lines that start with an offset from the ends of wrapped lines that only look so.
class OffsetLines {
 public:
  std::optional<OptoLine> next(std::string_view line) {
    constexpr std::uint32_t kLongestStep = 0x1000;
    const std::optional<OptoLine> found = opto_line(line);
    if (!found || !block_label(found->text).empty()) return found;
    if (!found->wide_gap && last_ && (wide_ || found->offset < *last_ || found->offset - *last_ > kLongestStep))
      return {};
    wide_ = found->wide_gap;
    last_ = found->offset;
    return found;
  }

 private:
  std::optional<std::uint32_t> last_;
  bool wide_ = false;
};

bool is_indented(std::string_view line) {
  return line.starts_with('\t') || line.starts_with("    ");
}

class OptoParser {
 public:
  Listing parse(std::string_view text) {
    OffsetLines starts;
    const auto starts_line = [&](std::string_view line) {
      return starts.next(line) || is_indented(line) || line.starts_with("#r") || line.starts_with(" - ") ||
             line.starts_with("---");
    };
    OffsetLines offsets;
    for (const std::string_view line : unwrapped_lines(text, starts_line, listing_.strings)) {
      if (const std::optional<OptoLine> start = offsets.next(line)) {
        close_record();
        offset_ = start->offset;
        record_ = start->text;
      } else if (!record_.empty()) {
        record_.append("\n").append(line);
      } else if (starts_opto_frame(line)) {
        record_.append("(instruction left out)\n").append(line);
      } else if (trim(line).size() > 1 && line.starts_with('#')) {
        listing_.preamble.push_back(listing_.strings.keep(trim(line)));
      }
    }
    close_record();
    link_blocks();
    name_opto_idioms(listing_);
    analyse_flow(listing_);
    lay_out(listing_);
    return std::move(listing_);
  }

 private:
  /// A record is a line with an offset and the lines up to the next one.
  void close_record() {
    if (record_.empty()) return;
    OptoFrames frames = read_opto_frames(record_, listing_.strings);
    std::string_view head = std::string_view(record_).substr(0, frames.begin);
    const std::string_view first = trim(take_until(head, '\n'));
    const bool is_block = !block_label(first).empty();
    if (is_block) {
      add_block(first);
    } else {
      add_instruction(first, false);
    }
    while (!head.empty()) {
      const std::string_view line = take_until(head, '\n');
      const std::string_view text = trim(line);
      // Lines that are not indented are the program's output, or the text of a mail.
      if (is_indented(line) && text.size() > 1 && !is_block) add_instruction(text, true);
    }
    if (frames.begin != std::string_view::npos && !is_block) {
      std::prev(listing_.instructions.end())->scope = listing_.scopes.add(std::move(frames.scope));
    }
    record_.clear();
  }

  /// "B7: # out( B6 B8 ) <- in( B5 B6 ) Loop( B7-B6 inner ) Freq: 999999"; before JDK 13, "B7: # B6 B8 <- B5 B6 ...".
  void add_block(std::string_view line) {
    const std::string_view label = block_label(line);
    const std::string_view header = listing_.strings.keep(replace_all(line.substr(label.size() + 2), "\t", " "));
    CodeBlock block{.label = listing_.strings.keep(label), .header = header};
    block.first = block.end = static_cast<std::uint32_t>(listing_.instructions.size());
    // Old builds print the root block's offset before they know it.
    block.offset = offset_ == 0xabababab ? 0 : offset_;
    block.frequency = block_frequency(header);
    listing_.blocks.add(std::move(block));
  }

  void add_instruction(std::string_view text, bool continues) {
    if (listing_.blocks.empty()) listing_.blocks.add({.offset = offset_});
    const CodeBlockId block(listing_.blocks.size() - 1);
    listing_.instructions.add({.offset = offset_,
                               .text = listing_.strings.keep(with_even_columns(text)),
                               .continues = continues,
                               .block = block});
    ++listing_.blocks[block].end;
  }

  void link_blocks() {
    HashMap<std::string_view, CodeBlockId> labelled;
    for (const CodeBlockId id : listing_.blocks.ids()) {
      // The root, "N1", stands for everything outside the method, so edges to it are exits.
      if (listing_.blocks[id].label.starts_with('B')) labelled.emplace(listing_.blocks[id].label, id);
    }
    const auto find = [&](std::string_view label) {
      const auto found = labelled.find(label);
      return found == labelled.end() ? CodeBlockId() : found->second;
    };
    for (CodeBlock& block : listing_.blocks) {
      for (const std::string_view word : split(block.header.substr(0, block.header.find("<-")), ' ')) {
        if (const CodeBlockId successor = find(word)) block.successors.push_back(successor);
      }
    }
    for (Instruction& instruction : listing_.instructions) {
      classify_opto(instruction);
      if (instruction.flow != Flow::Branch && instruction.flow != Flow::Jump) continue;
      for (const std::string_view word : split(instruction.text, ' ')) {
        if (!instruction.target) instruction.target = find(word);
      }
      if (instruction.target) instruction.target_offset = listing_.blocks[instruction.target].offset;
    }
  }

  Listing listing_;
  std::string record_;
  std::uint32_t offset_ = 0;
};

}  // namespace

Listing parse_opto(std::string_view text) {
  return OptoParser().parse(text);
}

}  // namespace jitlens::hotspot::listings
