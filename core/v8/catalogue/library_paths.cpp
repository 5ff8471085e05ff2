#include "core/v8/analysis/repetition.h"
#include "core/v8/catalogue/slow_paths.h"

namespace jitlens::catalogue {
namespace {

constexpr SlowPath kRequiring{
    .kind = "repeated_require",
    .frames = "Module._load|Module.require|wrapModuleLoad|require",
    .source = R"(\brequire\(([^()]*)\))",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` calls `require` again and again",
    .cause = "A module is loaded once, but each call works out which one is meant and looks it up.",
    .advice = "Move `require({1})` to the top of the file.",
    .least_share = 0.2};

constexpr SlowPath kFiles{
    .kind = "blocking_call",
    .frames = "readFileSync|existsSync|statSync|lstatSync|readdirSync|realpathSync|accessSync|openSync",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` waits for the file system in `{call}`",
    .cause = "Each call goes to the operating system, mostly several times, and nothing else runs meanwhile.",
    .advice = "Read it once and keep the result, in a `Map` by path if there are several.",
    .least_share = 0.25};

constexpr SlowPath kChildren{
    .kind = "blocking_call",
    .frames = "execSync|execFileSync|spawnSync",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` waits for child processes",
    .cause = "Each call starts a process, which takes milliseconds, and nothing else runs until it has ended.",
    .advice =
        "Start one process for all the work, use a function of `node:fs` or `node:os` in its place, or run them side "
        "by side with `execFile`.",
    .least_share = 0.25};

constexpr SlowPath kKeyDerivation{
    .kind = "blocking_call",
    .frames = "pbkdf2Sync|scryptSync|generateKeyPairSync|generatePrimeSync|argon2Sync",
    .title = "`{function}` spends its time in `{call}`",
    .cause = "That function is slow by design, and nothing else runs meanwhile. The JIT has no part in it.",
    .advice =
        "Derive each key once and keep it. Or use the form without `Sync`, which runs on other threads, several at "
        "a time. Do not lower the cost for passwords.",
    .least_share = 0.15};

constexpr SlowPath kConsole{
    .kind = "console_output",
    .frames = "log|info|warn|debug|*InspectorConsoleCall|writeOrBuffer|SyncWriteStream._write",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` writes its output in many small pieces",
    .cause =
        "Each call formats its arguments and writes to the operating system, and waits for that if the output is a "
        "file or a terminal.",
    .advice = "Collect the lines in an array and write them at once: `console.log(lines.join('\\n'))`.",
    .least_share = 0.2};

constexpr SlowPath kUrls{
    .kind = "url_parsing",
    .frames = "URL|URLSearchParams|get searchParams|urlParse",
    .title = "`{function}` parses URLs again and again",
    .cause =
        "`new URL` checks and normalises the whole text in native code, and `searchParams` then decodes every "
        "parameter.",
    .advice = "Parse each URL once and pass the object on, or keep the results in a `Map` by their text.",
    .least_share = 0.25};

constexpr SlowPath kEnvironment{
    .kind = "environment_reads",
    .frames = "node::*Env*|Runtime_LoadProperty*Interceptor|::getenv|(native code in *",
    .source = R"(process\.env\.?([\w$]*))",
    .title = "`{function}` reads `process.env` again and again",
    .cause =
        "`process.env` is no plain object. Each read takes a lock, searches the environment and makes a new string.",
    .advice = "Read it once, at the top of the file: `const { {1} } = process.env`.",
    .least_share = 0.1};

constexpr SlowPath kBufferJoining{
    .kind = "array_copying",
    .frames = "concat",
    .source = R"(([\w$.#]+)\s*=\s*Buffer\.concat\(\s*\[\s*\1\b)",
    .title = "`{function}` copies a whole buffer to add to it",
    .cause =
        "`Buffer.concat` makes a new buffer and copies all into it, so the time grows with the square of the length.",
    .advice = "Collect the chunks in an array, and call `{1} = Buffer.concat(chunks)` once, at the end.",
    .least_share = 0.15};

constexpr SlowPath kStackText{
    .kind = "costly_exceptions",
    .cost = CostKind::Exceptions,
    .frames =
        "prepareStackTrace*|defaultPrepareStackTrace|Builtin_CallSite*|*ErrorStackGetter|"
        "ErrorUtils::*Format*Stack*",
    .title = "`{function}` prints stack traces again and again",
    .cause = "Reading an error's `stack` looks up the name, line and column of every frame.",
    .advice = "Read `stack` only when it is going to be shown, and pass a name where the caller's is wanted.",
    .least_share = 0.1};

constexpr SlowPath kEvaluating{
    .kind = "code_compiling",
    .frames =
        "Runtime_ResolvePossiblyDirectEval|Builtin_GlobalEval|Builtin_*FunctionConstructor|runIn*Context|"
        "createContext|*ContextifyScript::New",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` compiles code again and again",
    .cause =
        "`eval`, `new Function` and `vm` parse and compile their text at each call, or at best look it up. The code "
        "that they make starts out unoptimised.",
    .advice =
        "Compile it once, with what varies as parameters: `const run = new Function('x', text)`. Keep such functions "
        "in a `Map` by their text.",
    .least_share = 0.1};

constexpr SlowPath kCloning{
    .kind = "deep_cloning",
    .frames = "structuredClone|*StructuredClone*|ValueSerializer::*|ValueDeserializer::*",
    .source = R"(\b(?:structuredClone|deserialize)\()",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` copies data by serialising it",
    .cause = "The whole value is written out and read back, which takes far longer than copying its objects.",
    .advice = "Copy only the level that changes, and share the rest: `{ ...old, part: { ...old.part, value } }`.",
    .least_share = 0.15};

constexpr SlowPath kHypot{
    .kind = "library_call",
    .frames = "MathHypot",
    .title = "`{function}` spends its time in `Math.hypot`",
    .cause =
        "It takes any number of arguments, and scales them so that no square overflows. That is many times slower than "
        "a square root.",
    .advice =
        "Unless the values pass 1e150, write `Math.sqrt(x * x + y * y)`. To compare distances, leave the root out.",
    .least_share = 0.2};

constexpr SlowPath kOtherCall{
    .kind = "library_call",
    .frames = kInLibrary,
    .title = "`{function}` spends its time in `{call}`",
    .cause = "The time is inside that function of the runtime's library, and not in the code around it.",
    .advice =
        "Call `{call}` only when its result is needed, keep a result that is needed again, or write the few lines "
        "that your case takes.",
    .least_share = 0.3};

}  // namespace

std::vector<SlowPath> v8_library_paths() {
  return {
      // Loading a module reads files, compiles, and throws where it probes.
      SlowPath{
          .frames =
              "Module._extensions*|Module.load|Module._compile|Module._findPath|compileFor*Loader|"
              "getStdout|getStderr|loadBuiltinModule|requireBuiltin|ModuleLoader*|ModuleJob*|compileSourceTextModule",
          .is_plain_work = true,
          .is_loading = true},
      kRequiring,
      kConsole,
      kChildren,
      kKeyDerivation,
      spelled(kFiles, {.frames = "appendFileSync|writeFileSync|writeSync",
                       .advice = "Collect the pieces and write them at once, or write to one `fs.createWriteStream`."}),
      kFiles,
      kUrls,
      kEnvironment,
      kBufferJoining,
      kEvaluating,
      kStackText,
      kHypot,
      kCloning,
      spelled(kCloning,
              {.frames = "Builtin_Json*",
               .source = R"(JSON\.parse\(\s*JSON\.stringify\(([\w$.]*))",
               .advice = "Copy only the level that changes, and share the rest: `{ ...{1}, changed }`. If all "
                         "of it must be copied, write a function for its known fields."}),
      SlowPath{.frames = "require|log|readFileSync|zlibBufferSync|update|digest|byteLength|toString|fromString*|"
                         "execSync|execFileSync|spawnSync",
               .is_plain_work = true},
      // Sending is what a server is for.
      SlowPath{.frames = "writeGeneric|writevGeneric|Socket._write*|_implicitHeader|_storeHeader|writeHead",
               .is_plain_work = true},
      // What the library's own JavaScript does with arrays or keys is not for the user to change.
      kOtherCall,
  };
}

}  // namespace jitlens::catalogue
