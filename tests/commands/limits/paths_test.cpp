#include <gmock/gmock.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "core/base/text.h"
#include "core/io/file.h"
#include "tests/commands/limits/capped.h"

namespace jitlens::test {
namespace {

using testing::HasSubstr;

bool has_event(int descriptor) {
  pollfd request{.fd = descriptor, .events = POLLIN};
  return ::poll(&request, 1, 0) > 0;
}

// Every place in which a log can name a file, filled with `path`; each with the commands that follow it.
void open_logs_that_name(const std::string& path, const ScratchFolder& folder) {
  const auto run = [&](std::vector<std::string> arguments, const std::string& log) {
    arguments.push_back(folder.write("log", log));
    const Finished finished = run_capped(arguments, "cd " + folder.path().string());
    EXPECT_THAT(finished.status, testing::AnyOf(0, 2)) << arguments.front() << ' ' << path << ' ' << finished.err;
    return finished.status;
  };
  const std::string map = folder.write("map", fmt::format(R"({{"sources":["{}"],"mappings":"AAAA"}})", path));
  const std::string v8 = fmt::format(
      "v8-version,11,3,244,8,0\nscript-source,1,/a.js,//# sourceMappingURL={}\n"
      "script-source,2,/b.js,//# sourceMappingURL={}\n",
      path, map);
  EXPECT_EQ(run({"summary"}, v8), 0);
  run({"annotate", "--source", std::string(after_last(path, '/'))}, v8);
  for (const char* const kind : {"cpuprofile/area.cpuprofile", "turbofan/area.json"})
    EXPECT_EQ(run({"summary"}, replace_all(sample(kind), "/shop/area.js", path)), 0);
  const std::string properties = fmt::format(
      "java.home={0}\nuser.dir={0}\njdk.module.path={0}\njava.class.path={0}\n</properties>"
      "<thread_logfile filename='{0}'/>",
      path);
  const std::string xml = replace_all(sample("hotspot-xml/shop.log"), "</properties>", properties);
  EXPECT_EQ(run({"summary"}, replace_all(xml, "</hotspot_log>", "")), 0);
}

TEST(PathsInALog, NeverOpenAPipeOrHangOnWhatIsNoFile) {
  const ScratchFolder folder;
  const ScratchFolder traps;
  // Thread files are looked for only under such names.
  const std::filesystem::path pipe = traps.path() / "hs_c1";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  std::filesystem::create_symlink("hs_c2", traps.path() / "hs_c2");
  std::filesystem::create_symlink("/dev/zero", traps.path() / "hs_c3");
  std::filesystem::create_symlink("/proc/self/status", traps.path() / "hs_c4");
  std::filesystem::resize_file(traps.write("hs_c5", ""), std::uint64_t{100} << 30U);
  for (const char* const inside : {"hs_c6/shop/Shop.class", "hs_c6/lib/modules", "hs_c6/release", "hs_c6/a.jar"}) {
    std::filesystem::create_directories((traps.path() / inside).parent_path());
    std::filesystem::create_symlink(pipe, traps.path() / inside);
  }
  const int watcher = ::inotify_init1(IN_CLOEXEC);
  const io::File closes_watcher(watcher, {});
  ASSERT_GE(::inotify_add_watch(watcher, pipe.c_str(), IN_OPEN), 0);
  ASSERT_GE(::inotify_add_watch(watcher, traps.path().c_str(), IN_CREATE | IN_MODIFY | IN_DELETE), 0);

  for (int trap = 1; trap <= 6; ++trap) open_logs_that_name(traps.path() / fmt::format("hs_c{}", trap), folder);
  EXPECT_FALSE(has_event(watcher));
}

TEST(PathsInALog, NeverRunACommandOrUseTheNetwork) {
  const int server = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const io::File closes_server(server, {});
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(::bind(server, reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(::listen(server, 8), 0);
  ASSERT_EQ(::getsockname(server, reinterpret_cast<sockaddr*>(&address), &size), 0);

  const ScratchFolder folder;
  open_logs_that_name(fmt::format("http://127.0.0.1:{}/a.js", ntohs(address.sin_port)), folder);
  open_logs_that_name("/a/$(touch ran)`touch ran`|touch ran", folder);
  EXPECT_FALSE(has_event(server));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

using Names = testing::TestWithParam<const char*>;

TEST_P(Names, ChangeNothingInAnyLocale) {
  const ScratchFolder folder;
  const std::string text = sample(GetParam());
  const auto result = [&](const std::string& name, const std::string& locale) {
    const std::string setup = "export LC_ALL=" + locale + "; cd " + folder.path().string();
    folder.write(name, text);
    EXPECT_EQ(run_capped({"summary", "--format", "json", "./" + name}, setup).status, 0) << name;
    return run_capped({"list", "functions", "--format", "csv", "./" + name}, setup).out;
  };
  const std::string expected = result("plain", "C.UTF-8");
  EXPECT_THAT(expected, testing::AnyOf(HasSubstr("area"), HasSubstr("checkout")));
  EXPECT_EQ(result("-größe 😀/a'b\"c\\d%20{}*\n.log", "C"), expected);
  EXPECT_EQ(result("gr\xF6\xDF\x65\xFF", "C.UTF-8"), expected);
  EXPECT_EQ(result("İı", "tr_TR.ISO-8859-9"), expected);
}

INSTANTIATE_TEST_SUITE_P(OfAnInput, Names,
                         testing::Values("v8-log/area.log", "cpuprofile/area.cpuprofile", "hotspot-xml/shop.log"));

}  // namespace
}  // namespace jitlens::test
