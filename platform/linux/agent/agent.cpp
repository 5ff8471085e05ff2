// The JVMTI agent that `jitlens record` has each JVM load, at its start or later. It samples the program, and writes
// the file that core/hotspot/samples/agent_format.h describes. Whatever goes wrong, it prints nothing and lets the JVM
// run.
//
//   recorder.h                   says when to begin and to end
//   clocks.h, program_threads.h  interrupt each running thread of the program
//   stack_walk.h                 walks its stack in the signal handler, with vm_layout.h and code_cache.h
//   events.h                     hears of threads, code, pauses and allocations
//   inbox.h                      carries all that to the agent's own thread, which is no Java thread
//   writer.h                     names the frames there, with methods.h, labels.h and code_store.h, and writes them
#include <dlfcn.h>
#include <fcntl.h>
#include <jvmti.h>
#include <pthread.h>
#include <sys/stat.h>

#include <climits>
#include <mutex>

#include "core/record/system/preload.h"
#include "platform/linux/agent/events.h"
#include "platform/linux/agent/program_threads.h"
#include "platform/linux/agent/recorder.h"
#include "platform/linux/agent/writer.h"

namespace jitlens::agent {
namespace {

#ifdef __x86_64__
constexpr bool kKnowsProcessor = true;
#else
constexpr bool kKnowsProcessor = false;
#endif

/// A killed JVM loses the samples of this last stretch.
constexpr Microseconds kTimeBetweenWrites = 20'000;

JavaVM* java_vm = nullptr;
jvmtiEnv* tools = nullptr;
int sample_file = -1;
std::mutex writer_mutex;
Writer* writer = nullptr;  // Null before the start and after the end.
bool has_ended = false;
bool refines_timers = false;

void give_up() {
  stop_sampling();
  inbox.close();
  writer = nullptr;
  has_ended = true;
}

void begin_sampling(JNIEnv& jni) {
  const std::scoped_lock lock(writer_mutex);
  if (has_ended || !install_sample_handler()) return give_up();
  refines_timers = has_fine_timers();
  writer = new Writer(sample_file);
  writer->begin(refines_timers ? kFinePeriod : tick_period());
  start_events(*tools, jni);
}

void end_sampling(JNIEnv& jni) {
  name_all_threads(*tools, jni);
  const std::scoped_lock lock(writer_mutex);
  if (writer != nullptr) writer->end();
  give_up();
}

/// For a JVM that runs on. All that stays of the agent is its library, which a JVM never unloads.
void leave(JNIEnv& jni) {
  end_sampling(jni);
  tools->DisposeEnvironment();
  remove_sample_handler();
  ::close(sample_file);
}

/// The agent's own thread is one only for so long, since the program can see those.
void as_java_thread(void (*work)(JNIEnv&)) {
  std::string name = kAgentThreadName;
  JavaVMAttachArgs arguments{.version = JNI_VERSION_1_6, .name = name.data()};
  JNIEnv* jni = nullptr;
  if (java_vm->AttachCurrentThreadAsDaemon(reinterpret_cast<void**>(&jni), &arguments) != JNI_OK) return;
  work(*jni);
  java_vm->DetachCurrentThread();
}

void write_while_wanted() {
  for (Microseconds last = read_clock(); !wanted_state().is_over();) {
    ::usleep(kTimeBetweenWrites);
    const std::scoped_lock lock(writer_mutex);
    if (writer == nullptr) return;
    const Microseconds now = read_clock();
    if (!is_in_pause() && !is_program_running(last)) writer->note_wait({last, now - last});
    last = now;
    if (refines_timers) refine_timers();
    // A program that takes the signal for itself must not get more of ours.
    if (!writer->write_news() || !is_sample_handler_installed()) give_up();
  }
}

bool has_begun() {
  const std::scoped_lock lock(writer_mutex);
  return writer != nullptr || has_ended;
}

void* run_own_thread(void* /*unused*/) {
  ::pthread_setname_np(::pthread_self(), kAgentThreadName);
  while (!wanted_state().takes_samples() && !wanted_state().is_over()) ::usleep(kTimeBetweenWrites);
  if (!has_begun() && wanted_state().takes_samples()) as_java_thread(begin_sampling);
  write_while_wanted();
  if (wanted_state().is_over()) as_java_thread(leave);
  return nullptr;
}

/// It blocks all signals, so that it never gets one that is meant for the program.
bool start_own_thread() {
  sigset_t all;
  sigset_t before;
  ::sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread{};
  const bool has_started = ::pthread_create(&thread, nullptr, run_own_thread, nullptr) == 0;
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return has_started && ::pthread_detach(thread) == 0;
}

void JNICALL on_start(jvmtiEnv* /*jvmti*/, JNIEnv* jni, jthread /*thread*/) {
  if (wanted_state().takes_samples()) begin_sampling(*jni);
  if (!start_own_thread()) end_sampling(*jni);
}

void JNICALL on_death(jvmtiEnv* /*jvmti*/, JNIEnv* jni) {
  end_sampling(*jni);
}

std::string property(const char* name) {
  char* value = nullptr;
  if (tools->GetSystemProperty(name, &value) != JVMTI_ERROR_NONE) return {};
  std::string copy = value;
  tools->Deallocate(reinterpret_cast<unsigned char*>(value));
  return copy;
}

Body facts_of_vm() {
  std::array<char, PATH_MAX> folder{};
  std::string paths = ::getcwd(folder.data(), folder.size()) != nullptr ? "user.dir=" + std::string(folder.data()) : "";
  for (const char* name : {"java.home", "java.class.path", "jdk.module.path"})
    paths += "\n" + std::string(name) + "=" + property(name);
  return Body(property("java.vm.specification.version"), property("java.vm.version"), paths);
}

void* library_of(JavaVM& jvm) {
  Dl_info library{};
  if (::dladdr(reinterpret_cast<void*>(jvm.functions->GetEnv), &library) == 0) return nullptr;
  return ::dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

bool load_into(JavaVM& jvm, const char* folder) {
  const bool is_known = read_vm_layout(library_of(jvm));
  // A program may start other JVMs with its own options, even once this library is gone. They would refuse to start.
  hide_options(preload::kAgentFile);
  if (!is_known || !kKnowsProcessor || folder == nullptr ||
      jvm.GetEnv(reinterpret_cast<void**>(&tools), JVMTI_VERSION_1_0) != JNI_OK)
    return false;
  java_vm = &jvm;
  read_settings();
  const std::string path = std::string(folder) + "/hotspot-pid" + std::to_string(::getpid()) + kFileEnding;
  sample_file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  jvmtiEventCallbacks callbacks{.VMInit = on_start, .VMDeath = on_death};
  if (sample_file < 0 || !prepare_events(*tools, callbacks)) return false;
  tools->SetEventCallbacks(&callbacks, sizeof callbacks);
  for (const jvmtiEvent event : {JVMTI_EVENT_VM_INIT, JVMTI_EVENT_VM_DEATH})
    tools->SetEventNotificationMode(JVMTI_ENABLE, event, nullptr);
  return true;
}

void attach_to(JavaVM& jvm, const char* folder) {
  JNIEnv* jni = nullptr;
  if (jvm.GetEnv(reinterpret_cast<void**>(&jni), JNI_VERSION_1_6) != JNI_OK || !load_into(jvm, folder)) return;
  begin_sampling(*jni);
  const Body facts = facts_of_vm();
  bool is_sampling = false;
  {
    const std::scoped_lock lock(writer_mutex);
    is_sampling = writer != nullptr;
    if (is_sampling) writer->describe_vm(facts);
  }
  if (!is_sampling || !start_own_thread()) leave(*jni);
}

}  // namespace
}  // namespace jitlens::agent

/// Its option is the folder to write into. Any result but JNI_OK would end the JVM.
JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* jvm, char* options, void* /*reserved*/) {
  jitlens::agent::load_into(*jvm, options);
  return JNI_OK;
}

JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM* jvm, char* options, void* /*reserved*/) {
  jitlens::agent::attach_to(*jvm, options);
  return JNI_OK;
}
