#include "core/hotspot/listings/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/base/text.h"

namespace jitlens::hotspot::listings {
namespace {

class LayoutWriter {
 public:
  explicit LayoutWriter(Listing& listing) : listing_(listing) {
    std::uint32_t highest = 0;
    for (const Instruction& instruction : listing.instructions) highest = std::max(highest, instruction.offset);
    digits_ = std::max<std::size_t>(3, fmt::formatted_size("{:x}", highest));
    listing.lines.reserve(listing.instructions.size() + listing.blocks.size());
  }

  void write() {
    set_aside(listing_.prologue_end > 0 ? Aside::Prologue : Aside::None);
    for (const std::string_view line : listing_.preamble) start_line({}, 0) += line;
    auto label = listing_.labels.begin();
    for (const CodeBlockId id : listing_.blocks.ids()) {
      CodeBlock& block = listing_.blocks[id];
      if (block.first >= listing_.prologue_end) set_aside(block.aside);
      for (; label != listing_.labels.end() && label->instruction <= block.first; ++label) {
        fmt::format_to(std::back_inserter(start_line({.kind = LineKind::Label, .block = id}, 0)), "[{}]", label->name);
      }
      // C2's own header is too long to leave room for a note about the loop.
      if (!block.header.empty() && block.loop && listing_.loops[block.loop].head == id)
        start_line({.kind = LineKind::Label, .block = id}, 0) += "[Loop]";
      block.line = line_number();
      if (!block.label.empty()) {
        start_line({.kind = LineKind::Block, .block = id}, 0).append(block.label) += ':';
        if (!block.header.empty()) text_.append(" ").append(block.header);
      }
      for (std::uint32_t at = block.first; at < block.end; ++at) {
        if (at == listing_.prologue_end) set_aside(block.aside);
        write_instruction(InstructionId(at));
      }
    }
    set_aside(Aside::None);
    if (listing_.lines.empty()) listing_.lines.emplace_back();
    // A stray carriage return would make the text count more lines than there are.
    std::ranges::replace(text_, '\r', ' ');
    listing_.text = SourceText(std::move(text_));
  }

 private:
  std::uint32_t line_number() const { return static_cast<std::uint32_t>(listing_.lines.size()); }

  std::string& start_line(const ListingLine& line, std::size_t indent) {
    if (!listing_.lines.empty()) text_ += '\n';
    listing_.lines.push_back(line);
    return text_.append(indent, ' ');
  }

  void set_aside(Aside aside) {
    if (aside == fold_.aside) return;
    if (fold_.aside != Aside::None && line_number() > fold_.first_line + 1) {
      fold_.last_line = line_number() - 1;
      listing_.folds.push_back(fold_);
    }
    fold_ = {.first_line = line_number(), .aside = aside};
  }

  /// A label or a name says more than the address of a jump's or a call's target.
  void write_text(const Instruction& instruction) {
    const bool transfers =
        instruction.flow == Flow::Call || instruction.flow == Flow::Branch || instruction.flow == Flow::Jump;
    std::string_view name = instruction.target ? listing_.blocks[instruction.target].label : instruction.callee;
    if (name.empty() && instruction.idiom == Idiom::TrapExit) name = "UncommonTrapBlob";
    const std::string_view text = instruction.text.substr(0, instruction.text.find("//"));
    std::size_t address =
        transfers && !name.empty() && !contains(instruction.text, name) ? text.rfind("0x") : std::string_view::npos;
    if (address == std::string_view::npos) {
      text_ += instruction.text;
      return;
    }
    if (address > 0 && text[address - 1] == '#') --address;
    text_.append(text.substr(0, address)).append(name);
  }

  bool repeats_padding(InstructionId id) const {
    const Instruction& instruction = listing_.instructions[id];
    if (instruction.idiom != Idiom::Padding || id.index() == 0 || instruction.scope) return false;
    const Instruction& before = listing_.instructions[InstructionId(id.index() - 1)];
    return before.text == instruction.text && before.block == instruction.block && !before.scope;
  }

  void write_instruction(InstructionId id) {
    Instruction& instruction = listing_.instructions[id];
    if (repeats_padding(id)) {
      instruction.line = line_number() - 1;
      const InstructionId next(id.index() + 1);
      if (!listing_.instructions.contains(next) || !repeats_padding(next)) text_ += "  (repeated)";
      return;
    }
    ListingLine line{.kind = LineKind::Remark, .block = instruction.block};
    if (!instruction.remark.empty()) start_line(line, digits_ + 4).append(";; ").append(instruction.remark);
    instruction.line = line_number();
    line.kind = LineKind::Instruction;
    line.instruction = id;
    if (instruction.continues) {
      start_line(line, digits_ + 4);
    } else {
      fmt::format_to(std::back_inserter(start_line(line, 2)), "{:0{}x}  ", instruction.offset, digits_);
    }
    write_text(instruction);
    fold_.instructions += instruction.idiom == Idiom::Padding ? 0 : 1;
    fold_.trap_exits += instruction.idiom == Idiom::TrapExit ? 1 : 0;
    line.kind = LineKind::Detail;
    if (instruction.scope && listing_.scopes[instruction.scope].is_safepoint())
      write_scope(listing_.scopes[instruction.scope], line);
  }

  void write_scope(const CodeScope& scope, ListingLine line) {
    const auto start = [&] { return std::back_inserter(start_line(line, digits_ + 6).append("# ")); };
    for (const ScopeFrame& frame : scope.frames) {
      const auto out = fmt::format_to(start(), "{} @ bci:{}", frame.method, frame.bci);
      if (frame.line != 0) fmt::format_to(out, " (line {})", frame.line);
      write_slots("L", frame.locals);
      write_slots("STK", frame.stack);
      for (std::size_t at = 0; at < frame.monitors.size(); ++at) {
        const HeldMonitor& monitor = frame.monitors[at];
        fmt::format_to(out, " MON-BOX{0}={1} MON-OBJ{2}[{0}]={3}", at, monitor.box,
                       monitor.eliminated ? "(LOCK ELIMINATED)" : "", monitor.object);
      }
      for (const RemovedObject& object : frame.objects) {
        fmt::format_to(start(), "ScObj{} {}={{", object.number, object.type);
        for (std::size_t at = 0; at < object.fields.size(); ++at) {
          const ObjectField& field = object.fields[at];
          fmt::format_to(out, "{} [{}{}{}]={}", at == 0 ? "" : ",", field.name, field.name.empty() ? "" : " :", at,
                         field.value);
        }
        text_ += " }";
      }
      ++line.frame;
    }
    line.frame = 0;
    if (scope.oop_map) fmt::format_to(start(), "OopMap {{{}}}", *scope.oop_map);
    if (scope.vm_objects > 0) fmt::format_to(start(), "AllocatedObj({})", scope.vm_object_address);
    if (scope.vm_objects > 1) text_ += fmt::format(", {} times", scope.vm_objects);
  }

  void write_slots(std::string_view name, const std::vector<std::string_view>& slots) {
    for (std::size_t at = 0; at < slots.size(); ++at) {
      if (!slots[at].empty()) fmt::format_to(std::back_inserter(text_), " {}[{}]={}", name, at, slots[at]);
    }
  }

  Listing& listing_;
  std::string text_;
  std::size_t digits_ = 0;
  ListingFold fold_;
};

}  // namespace

void lay_out(Listing& listing) {
  LayoutWriter(listing).write();
}

}  // namespace jitlens::hotspot::listings
