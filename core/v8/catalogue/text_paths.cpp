#include "core/v8/analysis/repetition.h"
#include "core/v8/catalogue/slow_paths.h"

namespace jitlens::catalogue {
namespace {

constexpr SlowPath kFormatters{
    .kind = "intl_setup",
    .frames =
        "Builtin_*ToLocale*String|Builtin_*FormatConstructor|Builtin_CollatorConstructor|"
        "Builtin_PluralRulesConstructor|Builtin_SegmenterConstructor|Builtin_DisplayNamesConstructor",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` sets up an `Intl` object for each value",
    .cause =
        "`toLocaleString`, `localeCompare` and their like load the locale's rules and build a formatter or collator "
        "at each call that has options, as `new Intl...` does. That takes far longer than using it.",
    .advice = "Make one `Intl.NumberFormat` or `Intl.DateTimeFormat` outside the function, and call its `format`.",
    .least_share = 0.1};

constexpr SlowPath kRegExpCompiling{
    .kind = "regexp_compiling",
    .frames =
        "RegExpConstructor|Runtime_RegExpInitializeAndCompile|RegExpCompiler::*|RegExpParser*|RegExpImpl::Compile*|"
        "RegExpBytecode*|RegExpMacroAssembler*|*Node::Emit",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` builds a regular expression again and again",
    .cause =
        "Each `new RegExp` checks its pattern and looks for it in a small cache. A pattern that is not there is "
        "parsed and compiled anew.",
    .advice = "Make it once, outside the loop. If the pattern varies, keep the expressions in a `Map` by their text.",
    .least_share = 0.1};

// A string's methods call these only when they cannot take their fast path.
constexpr SlowPath kChangedRegExp{
    .kind = "regexp_slow_path",
    .frames = "RegExpPrototypeSplit|RegExpPrototypeReplace|RegExpPrototypeMatch|RegExpPrototypeSearch",
    .under = "StringPrototype*",
    .title = "`{call}` takes the slow path for its regular expression",
    .cause =
        "V8 is fast only while neither `RegExp.prototype` nor the expression has been changed. After that it looks up "
        "`exec`, `flags` and `lastIndex` at every step.",
    .advice =
        "Add nothing to `RegExp.prototype`, also not by a polyfill. Give the expression no property of its own, and "
        "no subclass.",
    .declaration = R"(RegExp\.prototype(?:\.[\w$]+\s*=(?!=)|\s*,)|extends RegExp\b)",
    .least_share = 0.15};

constexpr SlowPath kBacktracking{
    .kind = "regexp_backtracking",
    .frames = "/*/ (may backtrack)",
    .title = "A regular expression in `{function}` backtracks",
    .cause =
        "Its pattern can match the same text in many ways, as `(a+)*` and `.*,.*,` can, or is tried anew from each "
        "letter, as `\\s+$` is. Before it fails, it tries them all.",
    .advice =
        "Let each letter match in one way only: `\\w+(?:\\s\\w+)*` for `(\\w+\\s?)*`, and `[^,]*,` for `.*,`. "
        "Anchor it with `^`, or use a method such as `trimEnd` or `includes`.",
    .least_share = 0.2};

constexpr SlowPath kFlattening{
    .kind = "string_flattening",
    .frames =
        "Runtime_StringCharCodeAt|Runtime_StringCodePointAt|Runtime_FlattenString|String::SlowFlatten|"
        "String::WriteToFlat*|String::Flatten",
    .title = "`{function}` reads a string while it is still being built",
    .cause =
        "`+=` only links the pieces. Reading a letter, searching or comparing copies all of them into one, and does "
        "so again after each addition.",
    .advice =
        "Keep what you need to know, such as the last piece, in a variable of its own, and read the whole string "
        "only when it is finished.",
    .least_share = 0.25};

constexpr SlowPath kSplitting{
    .kind = "string_splitting",
    .frames = "StringPrototypeSplit|Runtime_StringSplit|RegExpSplit|StringToList|Runtime_StringToArray",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` splits a whole string for one part of it",
    .cause = "`split` makes an array and a string for every part, however few are used.",
    .least_share = 0.25};

constexpr SlowPath kDates{
    .kind = "date_conversion",
    .frames = "DateParser::*|*ParseDateTimeString*|Builtin_DateParse",
    .title = "`{function}` converts between dates and text again and again",
    .cause = "Each conversion is a call into the runtime, which parses or prints the text and looks up the time zone.",
    .advice = "Convert each date once, and keep its `getTime()`. Compare, sort and group by that number.",
    .least_share = 0.2};

constexpr SlowPath kRounding{
    .kind = "number_conversion",
    .frames =
        "*NumberPrototypeToFixed|*NumberPrototypeToPrecision|*ParseFloat|*StringToNumber|*NumberToString*|"
        "NumberConstructor|*ParseInt",
    .source = R"((?:parseFloat\(|Number\(|[=(,]\s*\+|return\s+\+).*\.to(?:Fixed|Precision)\()",
    .title = "`{function}` rounds numbers by way of text",
    .cause = "The number is printed and parsed again, both in the runtime.",
    .advice = "Round with arithmetic, such as `Math.round(value * 100) / 100` for two places.",
    .least_share = 0.15};

constexpr SlowPath kSameInput{
    .kind = "repeated_work",
    .frames =
        "Builtin_Json*|StringPrototypeSplit|Runtime_StringSplit|StringPrototypeReplace*|StringPrototypeMatch*|"
        "StringPrototypeTo*Case*|StringToLowerCaseIntl|*StringPrototypeNormalize*|Builtin_StringPrototypeTo*Case*|"
        "ArrayPrototypeJoin|RegExpPrototypeExec|RegExpPrototypeTest",
    .holds = analysis::repeats_with_same_input,
    .title = "`{function}` calls `{call}` on the same input again and again",
    .cause =
        "The code around the call does not change what it is given, so it seems to work out the same result each time.",
    .advice = "Make the call once, before the loop or outside the function, and keep its result.",
    .least_share = 0.2};

constexpr SlowPath kCaseFolding{
    .kind = "repeated_work",
    .frames = "*String*To*erCase*|::FastAsciiConvert|Intl::Convert*|StringEqual",
    .source = R"(\.to(Lower|Upper)Case\(\)\s*(?:[!=]==?|\.(?:includes|startsWith)\())",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` changes the case of strings for each comparison",
    .cause = "Each comparison makes new strings, mostly of the same texts as the last time.",
    .advice = "Call `to{1}Case()` once for each string and keep the result, best as the key of a `Map`.",
    .least_share = 0.3};

constexpr SlowPath kRewriting{
    .kind = "repeated_work",
    .frames = "StringPrototypeSplit|ArrayPrototypeJoin|StringPrototypeReplace*",
    .source = R"(([\w$.]+)\s*=\s*\1\.(?:split|replace|replaceAll)\((?:[\w$]|`|['"][^'"]*['"]\s*\+))",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` goes through a whole string for each replacement",
    .cause = "Each replacement searches and copies the whole text, so the time is their number times its length.",
    .advice =
        "Replace all in one pass, with one pattern and a function that looks the match up: "
        "`{1}.replace(pattern, (match) => table[match])`.",
    .least_share = 0.3};

constexpr SlowPath kDigitsAsText{
    .kind = "number_conversion",
    .frames = "*ToString*|String*|Number*|RegExp*|ArrayPrototypeJoin|ArrayMap",
    .source = R"((?:\bString\(([\w$.]+)\)|([\w$.]+)\.toString\(\d*\))\.(?:split\((?:''|"")\)|replace\(/\d/))",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` takes numbers apart as text",
    .cause = "Each number becomes a string, and then further strings or an array.",
    .advice = "Take the digits of `{1}{2}` with `%` and `Math.trunc`, or its bits with `&` and `>>>`.",
    .least_share = 0.25};

constexpr SlowPath kLetterTests{
    .kind = "regexp_per_letter",
    .frames = "RegExp*|StringPrototypeMatch|/*",
    .source = R"((?:\.match\(/(?:\[[^\]]*\]|\\\w)/i?\)|/(?:\[[^\]]*\]|\\\w)/i?\.test\())",
    .nearby = R"(\b(?:c|ch|chr|char|character|letter)(?:\.match\(/|\))|\](?:\.match\(/|\))|charAt\()",
    .holds = analysis::runs_repeatedly,
    .title = "`{function}` runs a regular expression for each letter",
    .cause = "Starting a match takes many times as long as testing one letter.",
    .advice =
        "Compare `charCodeAt(i)` with the codes that you mean, or match a whole run of letters at once with a sticky "
        "expression.",
    .least_share = 0.3};

}  // namespace

std::vector<SlowPath> v8_text_paths() {
  const SlowPath new_formatter =
      spelled(kFormatters, {.source = R"(new (Intl\.\w+)\()",
                            .advice = "Make the `{1}` once, outside the function, and use it for all values. If its "
                                      "options vary, keep one for each in a `Map`."});
  return {
      new_formatter,
      // A CPU profile books the builtin's time to the line.
      spelled(new_formatter, {.is_own_code = true}),
      spelled(kFormatters, {.frames = "Builtin_NumberPrototypeToLocaleString",
                            .source = R"(([\w$.]+)\.toLocaleString\(([^()]*)\))",
                            .advice = "Make the formatter once, outside the function: `const format = new "
                                      "Intl.NumberFormat({2})`. Then call `format.format({1})`."}),
      spelled(kFormatters, {.frames = "Builtin_DatePrototypeToLocale*",
                            .source = R"(\.toLocale\w*String\(([^()]*)\))",
                            .advice = "Make the formatter once, outside the function: `const format = new "
                                      "Intl.DateTimeFormat({1})`. Then call `format.format(date)`."}),
      spelled(kFormatters, {.frames = "Builtin_StringPrototypeLocaleCompare*|StringPrototypeLocaleCompare*",
                            .source = R"(\.localeCompare\([^,]+,\s*([^()]*)\))",
                            .advice = "Make the collator once: `const collator = new Intl.Collator({1})`. Then call "
                                      "`collator.compare(a, b)`."}),
      spelled(kFormatters, {.frames = "Builtin_StringPrototypeLocaleCompare*|StringPrototypeLocaleCompare*",
                            .source = R"(\.localeCompare\([^,()]+,)",
                            .advice = "Make one `Intl.Collator` with those options, and call its `compare`."}),
      kFormatters,
      kChangedRegExp,
      spelled(kRegExpCompiling,
              {.frames = "RegExp*|Runtime_RegExp*", .source = R"(new RegExp\()", .least_share = 0.15}),
      kRegExpCompiling,
      kBacktracking,
      // V8 interprets an expression for its first match alone, which is long only if it backtracks.
      spelled(kBacktracking, {.frames = "::RawMatch|IrregexpInterpreter::*"}),
      spelled(kSplitting,
              {.source = R"(([\w$.#]+(?:\([^()]*\))?)\.split\(([^()]*)\)(?:\[|\.(?:length|pop\(|shift\(|at\()))",
               .advice = "If `{1}` stays the same, split it once and keep the array. Otherwise find the part "
                         "with `{1}.indexOf({2})` or `lastIndexOf`, and `slice` it out."}),
      kDigitsAsText,
      spelled(kSplitting, {.source = R"(([\w$.#]+)\.split\((?:''|"")\))",
                           .advice = "Read the letters where they are, with `{1}[i]` or `{1}.charCodeAt(i)`."}),
      kRewriting,
      kLetterTests,
      kCaseFolding,
      kSameInput,
      spelled(kFlattening,
              {.frames = "Runtime_StringCharCodeAt|Runtime_FlattenString|String::*Flat*|StringPrototype*|"
                         "StringIndexOf|RegExpPrototypeTest",
               .source = R"(([\w$.#]+)(?:\[|\.(?:char\w+|at|endsWith|startsWith|slice|includes|indexOf)\())",
               .nearby = R"((?:^|[^\w$.]){1}\s*\+=)",
               .advice = "Keep what you need to know of `{1}`, such as its last piece, in a variable of its "
                         "own. Read `{1}` itself only when it is finished."}),
      spelled(kFlattening, {.frames = "Runtime_StringCharCodeAt|Runtime_StringCodePointAt"}),
      spelled(kDates, {.frames = "Builtin_DateParse|Builtin_DateConstructor",
                       .source = R"((?:new Date|Date\.parse)\(([\w$.\[\]]+)\).*(?:[<>-]|getTime))",
                       .advice = "Convert `{1}` once, where it is read, and keep the number that `getTime()` gives. "
                                 "Compare, sort and group by that."}),
      kDates,
      spelled(kDates,
              {.frames = "Builtin_DatePrototypeTo*String",
               .source = R"(\.to\w*String\(\)\.(?:slice|split|substring|substr)\()",
               .advice = "Work the part out from `getTime()`, such as `Math.floor(time / 86400000)` for the day, "
                         "and make text only of what is shown."}),
      kRounding,
      spelled(kRounding, {.source = R"(parseInt\([^,()]*[/*][^,()]*\))",
                          .advice = "Use `Math.trunc` on a number, and `parseInt` on text only."}),
  };
}

}  // namespace jitlens::catalogue
