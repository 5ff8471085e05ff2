#include "core/io/contents.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/wording.h"
#include "core/io/file.h"

namespace jitlens::io {

Contents::Contents(std::shared_ptr<const File> file) : file_(std::move(file)), size_(file_->size()) {}

Contents Contents::slice(std::uint64_t offset, std::uint64_t length) const {
  Contents part = *this;
  offset = std::min(offset, size_);
  part.start_ += offset;
  part.size_ = std::min(length, size_ - offset);
  return part;
}

Result<> Contents::read_into(std::uint64_t offset, std::span<char> buffer) const {
  if (buffer.empty()) return {};
  const Result<std::size_t> count = file_->read_at(start_ + offset, buffer);
  if (!count) return fail(count.error());
  // Checked after reading, so that a change during the read is seen too.
  if (*count < buffer.size() || file_->overwritten()) {
    return fail("{} has changed since it was opened. Reload it.", file_->path().string());
  }
  return {};
}

Result<std::string> Contents::read(std::uint64_t offset, std::uint64_t length) const {
  std::string text(slice(offset, length).size(), '\0');
  return read_into(offset, text).map([&] { return std::move(text); });
}

Result<> Spool::append(std::string_view text) {
  size_ += text.size();
  if (size_ > limits::kSpooledBytes) {
    return fail("It unpacks to more than the limit of {}. Unpack it to a file first.",
                byte_size(limits::kSpooledBytes));
  }
  pending_ += text;
  return pending_.size() < limits::kMebibyte / 4 ? Result<>() : flush();
}

Result<> Spool::flush() {
  if (!file_) {
    auto made = File::temporary();
    if (!made) return fail(made.error());
    file_ = *made;
  }
  // Other programs need the disk too. A small input may still use a disk that is nearly full.
  constexpr std::uint64_t kLeftFree = 256 * limits::kMebibyte;
  if (file_->free_space().value_or(UINT64_MAX) < std::min(size_, kLeftFree)) {
    return fail("Its temporary copy would fill the disk. Make room, or set TMPDIR.");
  }
  Result<> written = file_->append(pending_);
  pending_.clear();
  return written;
}

Result<Contents> Spool::contents() {
  return flush().map([this] { return Contents(file_); });
}

}  // namespace jitlens::io
