#include "platform/linux/agent/code_store.h"

namespace jitlens::agent {

void CodeStore::add(CompiledCode code) {
  // Code that began where this now lies is gone. So the store stays in proportion to the JVM's own.
  const auto first = by_address_.lower_bound(code.address);
  const auto last = by_address_.lower_bound(code.address + code.bytes.size());
  for (auto gone = first; gone != last; ++gone) {
    if (gone->second == code.compile_id) return;
    entries_.erase(gone->second);
  }
  by_address_.erase(first, last);
  by_address_[code.address] = code.compile_id;
  Entry& entry = entries_[code.compile_id];
  entry.unwritten = std::move(code);
  write_needed(entry);
}

void CodeStore::need(std::uint32_t compile_id, bool with_bytes) {
  Entry& entry = entries_[compile_id];
  entry.needs_scopes = true;
  entry.needs_bytes = entry.needs_bytes || with_bytes;
  write_needed(entry);
}

void CodeStore::write_needed(Entry& entry) {
  CompiledCode& code = entry.unwritten;
  if (entry.needs_scopes && code.method != 0) {
    output_.add(Record::Compilation, Body(code.compile_id, methods_.at(std::exchange(code.method, 0), output_).number,
                                          code.level, code.is_osr, code.bytes.size()));
  }
  if (entry.needs_scopes && !code.scopes.empty()) {
    Body body(code.compile_id);
    std::uint32_t offset = 0;
    for (const ScopeRow& row : std::exchange(code.scopes, {})) {
      body.add(row.offset - offset, row.depth, methods_.at(row.method, output_).number, row.bci_plus_one);
      offset = row.offset;
    }
    output_.add(Record::Scopes, body);
  }
  if (entry.needs_bytes && !code.bytes.empty())
    output_.add(Record::Code, Body(code.compile_id, code.address, std::exchange(code.bytes, {})));
}

}  // namespace jitlens::agent
