#pragma once

#include <span>
#include <vector>

#include "core/present/listings/opened_listing.h"

namespace jitlens::present {

/// Where in the bytecode and in the source one frame stands. Either can be unknown.
struct FrameLink {
  std::string_view method;
  BytecodePlace bytecode;
  Position position;
  bool has_source = false;
};

/// Leads from lines of machine code to source and bytecode and back, through inlined frames.
class ListingLinks {
 public:
  explicit ListingLinks(const OpenedListing& listing);

  /// Innermost first. Empty if the listing does not say where the line stems from.
  std::span<const FrameLink> frames_at(std::uint32_t line) const;
  /// `line`, or for a block's label the first of its instructions that has frames.
  std::uint32_t line_with_frames(std::uint32_t line) const;
  /// "Stems from scopeInner, inlined into scopeOuter", or why that is unknown.
  std::string origin_text(std::uint32_t line) const;
  /// The instructions with any frame there, so a call's line also gives the code that was inlined at it.
  std::vector<std::uint32_t> lines_of(Position source_line) const;
  std::vector<std::uint32_t> lines_of(const BytecodePlace& bytecode) const;
  /// Whether the listing places only its calls and safepoints.
  bool only_safepoints() const { return only_safepoints_; }

  /// Whether the source or the class file of any of its methods was found.
  bool leads_to_files() const { return leads_to_files_; }

 private:
  std::vector<std::uint32_t> lines_where(const std::function<bool(const FrameLink&)>& wanted) const;

  std::shared_ptr<const Listing> code_;
  std::vector<std::vector<FrameLink>> frames_;  // By scope.
  bool only_safepoints_ = true;
  bool leads_to_files_ = false;
  bool is_opto_;
};

}  // namespace jitlens::present
