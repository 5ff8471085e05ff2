#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <vector>

#include "core/io/file.h"
#include "core/io/input.h"

namespace jitlens::io {
namespace {

// Feeds libarchive from a file or a pipe, and ends the input when the user cancels.
struct Feed {
  const File& file;
  Progress& progress;
  std::uint64_t offset = 0;
  std::vector<char> block = std::vector<char>(std::size_t{64} * 1024);

  static la_ssize_t read(archive* reader, void* self, const void** bytes) {
    Feed& feed = *static_cast<Feed*>(self);
    while (!feed.file.is_regular() && !feed.progress.cancelled() && !feed.file.wait_readable()) {
    }
    if (feed.progress.cancelled()) return 0;
    const Result<std::size_t> count =
        feed.file.is_regular() ? feed.file.read_at(feed.offset, feed.block) : feed.file.read_next(feed.block);
    if (!count) {
      archive_set_error(reader, 0, "%s", count.error().message.c_str());
      return ARCHIVE_FATAL;
    }
    feed.offset += *count;
    feed.progress.advance(*count);
    *bytes = feed.block.data();
    return static_cast<la_ssize_t>(*count);
  }
};

std::string error_of(archive* reader) {
  const char* const message = archive_error_string(reader);
  return message != nullptr ? message : "the compressed data ends early";
}

// Only filters that run inside libarchive: for others it would start a program.
void support_formats(archive* reader) {
  archive_read_support_filter_gzip(reader);
  archive_read_support_filter_xz(reader);
  archive_read_support_filter_zstd(reader);
  archive_read_support_filter_bzip2(reader);
  archive_read_support_format_zip_streamable(reader);
  archive_read_support_format_tar(reader);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
}

// Block by block, because archive_read_data drops what it has gathered when it meets damage.
Input::Source source_of_entry(archive* reader) {
  return [reader, rest = std::string_view()](std::span<char> buffer) mutable -> Result<std::size_t> {
    while (rest.empty()) {
      const void* bytes = nullptr;
      std::size_t size = 0;
      la_int64_t offset = 0;
      const int status = archive_read_data_block(reader, &bytes, &size, &offset);
      if (status == ARCHIVE_EOF) return 0;
      if (status != ARCHIVE_OK) return fail("{}", error_of(reader));
      rest = std::string_view(static_cast<const char*>(bytes), size);
    }
    const std::size_t count = rest.copy(buffer.data(), buffer.size());
    rest.remove_prefix(count);
    return count;
  };
}

}  // namespace

Result<> for_each_input(const std::filesystem::path& path, Progress& progress,
                        const std::function<Result<>(Input&, bool is_member)>& visit) {
  const auto file = File::open(path);
  if (!file) return fail(file.error());
  const std::string name = path == "-" ? "standard input" : path.string();
  progress.begin_stage(fmt::format("Opening {}", std::filesystem::path(name).filename().string()), (*file)->size());

  Feed feed{.file = **file, .progress = progress};
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  support_formats(reader.get());
  archive_entry* entry = nullptr;
  int status = archive_read_open(reader.get(), &feed, nullptr, Feed::read, nullptr);
  if (status == ARCHIVE_OK) status = archive_read_next_header(reader.get(), &entry);
  if (progress.cancelled()) return cancellation();
  if (status == ARCHIVE_EOF) return fail("{} is empty. Record the log again.", name);
  if (status < ARCHIVE_WARN) return fail("{} cannot be unpacked: {}. Copy it again.", name, error_of(reader.get()));

  if (archive_format(reader.get()) == ARCHIVE_FORMAT_RAW) {
    const bool plain = (*file)->is_regular() && archive_filter_count(reader.get()) == 1;
    Input input(name, source_of_entry(reader.get()), *file, plain);
    return visit(input, false);
  }
  for (; status == ARCHIVE_OK || status == ARCHIVE_WARN; status = archive_read_next_header(reader.get(), &entry)) {
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* const member = archive_entry_pathname(entry);
    Input input(fmt::format("{}/{}", name, member != nullptr ? member : "?"), source_of_entry(reader.get()), *file);
    if (Result<> visited = visit(input, true); !visited) return visited;
  }
  return {};
}

}  // namespace jitlens::io
