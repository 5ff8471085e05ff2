#include "core/sources/java/zip_index.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/io/file.h"
#include "core/sources/java/packed_file.h"

// The numbers are the offsets of fields in the records of the zip format.
namespace jitlens::sources {
namespace {

constexpr std::size_t kEntryBytes = 46;
constexpr std::size_t kMemberHeaderBytes = 30;

// Little-endian. Bytes past the end are zeros.
std::uint64_t zip_field(std::string_view record, std::size_t offset, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t end = std::min(offset + size, record.size()); end > offset; --end)
    value = value << 8U | static_cast<unsigned char>(record[end - 1]);
  return value;
}

struct ZipDirectory {
  std::uint64_t end = 0;  // In the file.
  std::uint64_t size = 0;
  std::uint64_t offset = 0;  // As stated, which may not count a script in front.
};

std::optional<ZipDirectory> find_directory(const io::Contents& file) {
  constexpr std::size_t kEndBytes = 22;
  constexpr std::size_t kZip64EndBytes = 76;  // With its locator.
  constexpr std::size_t kLongestComment = 65535;
  const std::uint64_t start = file.size() - std::min(file.size(), kZip64EndBytes + kEndBytes + kLongestComment);
  const std::string tail = file.read(start, file.size()).value_or("");
  const std::size_t end = tail.size() < kEndBytes ? std::string::npos : tail.rfind("PK\5\6", tail.size() - kEndBytes);
  if (end == std::string::npos) return std::nullopt;
  if (const std::size_t wide = end - kZip64EndBytes; end >= kZip64EndBytes && tail.compare(wide, 4, "PK\6\6") == 0)
    return ZipDirectory{start + wide, zip_field(tail, wide + 40, 8), zip_field(tail, wide + 48, 8)};
  return ZipDirectory{start + end, zip_field(tail, end + 12, 4), zip_field(tail, end + 16, 4)};
}

// Its offset is that of the member's own header.
PackedFile member_of(std::string_view entry) {
  constexpr std::uint64_t kZip64Extra = 1;
  PackedFile member{
      .offset = zip_field(entry, 42, 4),
      .packed_size = zip_field(entry, 20, 4),
      .size = zip_field(entry, 24, 4),
      // The JVM knows no other method either.
      .packing = zip_field(entry, 10, 2) == 0 ? PackedFile::Packing::Stored : PackedFile::Packing::Deflate};
  std::size_t extra = kEntryBytes + zip_field(entry, 28, 2);
  while (extra < entry.size() && zip_field(entry, extra, 2) != kZip64Extra) extra += 4 + zip_field(entry, extra + 2, 2);
  for (std::uint64_t* const field : {&member.size, &member.packed_size, &member.offset}) {
    if (*field != UINT32_MAX) continue;
    *field = zip_field(entry, extra + 4, 8);
    extra += 8;
  }
  return member;
}

// Where packaged applications keep their classes, and the module folders of the JDK's sources.
std::string_view without_packaging(std::string_view member) {
  for (const std::string_view folder : {"BOOT-INF/classes/", "WEB-INF/classes/"}) take_prefix(member, folder);
  if (member.starts_with("java.") || member.starts_with("jdk.")) take_until(member, '/');
  return member;
}

}  // namespace

ZipIndex::ZipIndex(const std::filesystem::path& path) {
  constexpr int kMostReleases = 100;
  const auto opened = io::File::open_regular(path);
  if (!opened) return;
  const io::Contents file(*opened);
  const std::optional<ZipDirectory> found = find_directory(file);
  if (!found || found->size > std::min(found->end, limits::kReferencedFileBytes)) return;
  const std::uint64_t start = found->end - found->size;
  contents_ = file.slice(start - found->offset, found->offset);
  directory_ = std::make_unique<const std::string>(file.read(start, found->size).value_or(""));
  for (std::string_view rest = *directory_; rest.size() >= kEntryBytes && rest.starts_with("PK\1\2");) {
    std::string_view name = rest.substr(kEntryBytes, zip_field(rest, 28, 2));
    const std::string_view entry = rest.substr(0, kEntryBytes + name.size() + zip_field(rest, 30, 2));
    rest.remove_prefix(std::min(entry.size() + zip_field(rest, 32, 2), rest.size()));
    entries_.try_emplace(without_packaging(name), entry);
    const int version = take_prefix(name, kVersionsFolder) ? take_integer<int>(name).value_or(0) : 0;
    if (version > 0 && version < kMostReleases) versions_.insert(version);
  }
  // Merging libraries into one jar often keeps those folders and loses this line.
  if (!versions_.empty() && !contains(ascii_lower(read("META-INF/MANIFEST.MF").value_or("")), "multi-release: true"))
    versions_.clear();
}

std::optional<std::string> ZipIndex::read(std::string_view name) const {
  const auto entry = entries_.find(name);
  if (entry == entries_.end()) return std::nullopt;
  PackedFile member = member_of(entry->second);
  const std::string header = contents_.read(member.offset, kMemberHeaderBytes).value_or("");
  if (!header.starts_with("PK\3\4")) return std::nullopt;
  member.offset += kMemberHeaderBytes + zip_field(header, 26, 2) + zip_field(header, 28, 2);
  return unpack(contents_, member);
}

}  // namespace jitlens::sources
