#include "platform/linux/agent/events.h"

#include <jvmticmlr.h>

#include <algorithm>
#include <span>

#include "platform/linux/agent/code_cache.h"
#include "platform/linux/agent/inbox.h"
#include "platform/linux/agent/program_threads.h"
#include "platform/linux/agent/writer.h"

namespace jitlens::agent {
namespace {

/// The field of java.lang.Thread that points to the VM's structure.
std::atomic<jfieldID> vm_thread_field = nullptr;
std::atomic<Microseconds> pause_begin = 0;
/// Code that is compiled before then is asked for at that time.
std::atomic<bool> has_started = false;

void enable(jvmtiEnv& jvmti, jvmtiEvent event) {
  jvmti.SetEventNotificationMode(JVMTI_ENABLE, event, nullptr);
}

void release(jvmtiEnv& jvmti, void* memory) {
  jvmti.Deallocate(static_cast<unsigned char*>(memory));
}

void name_thread(jvmtiEnv* jvmti, JNIEnv* jni, jthread thread) {
  jvmtiThreadInfo about{};
  if (jvmti->GetThreadInfo(thread, &about) != JVMTI_ERROR_NONE) return;
  if (about.name != nullptr) name_program_thread(jni->GetLongField(thread, vm_thread_field), about.name);
  release(*jvmti, about.name);
  jni->DeleteLocalRef(about.thread_group);
  jni->DeleteLocalRef(about.context_class_loader);
}

void JNICALL on_thread(jvmtiEnv* jvmti, JNIEnv* jni, jthread thread) {
  add_program_thread(jni->GetLongField(thread, vm_thread_field));
  name_thread(jvmti, jni, thread);
}

void JNICALL on_thread_end(jvmtiEnv* jvmti, JNIEnv* jni, jthread thread) {
  // It may have been renamed.
  name_thread(jvmti, jni, thread);
  remove_program_thread();
}

void for_each_thread(jvmtiEnv& jvmti, JNIEnv& jni, jvmtiEventThreadStart visit) {
  jint count = 0;
  jthread* threads = nullptr;
  if (vm_thread_field == nullptr || jvmti.GetAllThreads(&count, &threads) != JVMTI_ERROR_NONE) return;
  // Or -Xcheck:jni would warn of so many references.
  constexpr jint kSpare = 8;
  if (jni.EnsureLocalCapacity(count + kSpare) != JNI_OK) jni.ExceptionClear();
  for (jthread thread : std::span(threads, count)) visit(&jvmti, &jni, thread);
  release(jvmti, static_cast<void*>(threads));
}

/// Each place gets rows only for the frames in which it differs from the place before.
std::vector<ScopeRow> scopes_of(std::span<const PCStackInfo> places, Address code) {
  std::vector<ScopeRow> rows;
  std::vector<ScopeRow> path;
  for (const PCStackInfo& place : places) {
    const auto offset = static_cast<std::uint32_t>(reinterpret_cast<Address>(place.pc) - code);
    const auto frames = static_cast<std::size_t>(place.numstackframes);
    for (std::size_t depth = 0; depth < frames; ++depth) {
      const std::size_t index = frames - 1 - depth;
      const ScopeRow row{offset, static_cast<std::uint16_t>(depth),
                         static_cast<std::uint16_t>(std::max(place.bcis[index], -1) + 1),
                         place.methods[index] != nullptr ? load(reinterpret_cast<Address>(place.methods[index])) : 0};
      const bool is_same =
          depth < path.size() && path[depth].method == row.method && path[depth].bci_plus_one == row.bci_plus_one;
      if (is_same && index > 0) continue;
      path.resize(depth);
      path.push_back(row);
      rows.push_back(row);
    }
  }
  rows.shrink_to_fit();
  return rows;
}

void JNICALL on_compiled(jvmtiEnv* /*jvmti*/, jmethodID method, jint size, const void* start, jint /*map_size*/,
                         const jvmtiAddrLocationMap* /*map*/, const void* details) {
  const auto address = reinterpret_cast<Address>(start);
  const Blob blob = Blob::at(address);
  if (!has_started || !blob || !blob.is_method()) return;
  CompiledCode code{.compile_id = blob.compile_id(),
                    .address = address,
                    .bytes = std::string(static_cast<const char*>(start), size),
                    .method = blob.method(),
                    .level = blob.level(),
                    .is_osr = blob.is_osr()};
  // Up to JDK 25, a method's id points to a pointer to the VM's structure.
  const bool can_follow_ids = try_load(reinterpret_cast<Address>(method)) == blob.method();
  for (const auto* part = static_cast<const jvmtiCompiledMethodLoadRecordHeader*>(details);
       part != nullptr && can_follow_ids; part = part->next) {
    if (part->kind != JVMTI_CMLR_INLINE_INFO) continue;
    const auto* const inlining = reinterpret_cast<const jvmtiCompiledMethodLoadInlineRecord*>(part);
    code.scopes = scopes_of({inlining->pcinfo, static_cast<std::size_t>(inlining->numpcs)}, address);
  }
  inbox.post(&News::code, std::move(code));
}

void JNICALL on_stub(jvmtiEnv* /*jvmti*/, const char* name, const void* start, jint size) {
  Stub stub{name, reinterpret_cast<Address>(start), static_cast<std::size_t>(size)};
  // As JDK 21 and 25 call it.
  if (stub.name == "Cont thaw return barrier" || stub.name == "cont_returnBarrier") return_barrier = stub.address;
  inbox.post(&News::stubs, std::move(stub));
}

void JNICALL on_pause(jvmtiEnv* /*jvmti*/) {
  pause_begin = read_clock();
}

void JNICALL on_pause_end(jvmtiEnv* /*jvmti*/) {
  if (const Microseconds begin = pause_begin.exchange(0)) inbox.post(&News::pauses, {begin, read_clock() - begin});
}

/// How many of the JVM's samples of small objects this one is to stand for. 0 to pass over it. A program can allocate
/// gigabytes in a second, so one in so many is kept that some hundreds are left for each second.
std::int64_t weight_of_allocation() {
  constexpr Microseconds kWindow = 100'000;
  constexpr std::int64_t kKeptInWindow = 50;
  static std::atomic<Microseconds> window_end = 0;
  static std::atomic<std::int64_t> seen = 0;
  static std::atomic<std::int64_t> seen_before_window = 0;
  static std::atomic<std::int64_t> stride = 1;
  const std::int64_t number = ++seen;
  if (const Microseconds now = read_clock(); now > window_end) {
    window_end = now + kWindow;
    stride = 1 + std::max<std::int64_t>(number - seen_before_window.exchange(number), 0) / kKeptInWindow;
  }
  const std::int64_t weight = stride;
  return number % weight == 0 ? weight : 0;
}

void JNICALL on_allocation(jvmtiEnv* jvmti, JNIEnv* /*jni*/, jthread /*thread*/, jobject /*object*/, jclass type,
                           jlong size) {
  const std::int64_t weight = size >= kBytesPerAllocationSample ? 1 : weight_of_allocation();
  char* descriptor = nullptr;
  if (weight == 0 || jvmti->GetClassSignature(type, &descriptor, nullptr) != JVMTI_ERROR_NONE) return;
  sample_allocation(descriptor, size, weight);
  release(*jvmti, descriptor);
}

}  // namespace

bool prepare_events(jvmtiEnv& jvmti, jvmtiEventCallbacks& callbacks) {
  jvmtiCapabilities needed{};
  needed.can_generate_compiled_method_load_events = 1;
  needed.can_generate_garbage_collection_events = 1;
  if (jvmti.AddCapabilities(&needed) != JVMTI_ERROR_NONE) return false;
  callbacks.ThreadStart = on_thread;
  callbacks.ThreadEnd = on_thread_end;
  callbacks.CompiledMethodLoad = on_compiled;
  callbacks.DynamicCodeGenerated = on_stub;
  callbacks.GarbageCollectionStart = on_pause;
  callbacks.GarbageCollectionFinish = on_pause_end;
  callbacks.SampledObjectAlloc = on_allocation;
  // The first also makes the compilers note where each instruction stems from, as -XX:+DebugNonSafepoints does.
  enable(jvmti, JVMTI_EVENT_COMPILED_METHOD_LOAD);
  enable(jvmti, JVMTI_EVENT_DYNAMIC_CODE_GENERATED);
  return true;
}

void start_events(jvmtiEnv& jvmti, JNIEnv& jni) {
  vm_thread_field = jni.GetFieldID(jni.FindClass("java/lang/Thread"), "eetop", "J");
  if (vm_thread_field == nullptr) return jni.ExceptionClear();
  for (const jvmtiEvent event : {JVMTI_EVENT_THREAD_END, JVMTI_EVENT_THREAD_START, JVMTI_EVENT_GARBAGE_COLLECTION_START,
                                 JVMTI_EVENT_GARBAGE_COLLECTION_FINISH})
    enable(jvmti, event);
  has_started = true;
  jvmti.GenerateEvents(JVMTI_EVENT_DYNAMIC_CODE_GENERATED);
  jvmti.GenerateEvents(JVMTI_EVENT_COMPILED_METHOD_LOAD);
  for_each_thread(jvmti, jni, on_thread);

  // JDK 8 lacks this. Only one agent can have it, so the program's own have been let go first.
  jvmtiCapabilities wanted{};
  jvmti.GetPotentialCapabilities(&wanted);
  if (wanted.can_generate_sampled_object_alloc_events == 0) return;
  wanted = {};
  wanted.can_generate_sampled_object_alloc_events = 1;
  if (jvmti.AddCapabilities(&wanted) != JVMTI_ERROR_NONE) return;
  jvmti.SetHeapSamplingInterval(kBytesPerAllocationSample);
  enable(jvmti, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC);
}

void name_all_threads(jvmtiEnv& jvmti, JNIEnv& jni) {
  for_each_thread(jvmti, jni, name_thread);
}

bool is_in_pause() {
  return pause_begin != 0;
}

}  // namespace jitlens::agent
