#include "core/hotspot/catalogue/slow_paths.h"

namespace jitlens::catalogue {
namespace {

constexpr SlowPath kRepeatedWork[] = {
    {.kind = "scanner",
     .frames = "java.util.Scanner::*",
     .title = "`{call}` parses with regular expressions",
     .cause = "A `Scanner` matches a pattern for each token, with the rules of a locale.",
     .advice = "Read lines with a `BufferedReader`, and take them apart with `indexOf` and `Integer.parseInt`.",
     .least_share = 0.2},
    {.kind = "pattern_compiled_again",
     .frames = "java.util.regex.Pattern::compile|java.util.regex.Pattern::<init>",
     .under = "java.lang.String::*",
     .source = R"re((\w+)\.(split|replaceAll|replaceFirst|matches)\(\s*("(?:[^"\\]|\\.){0,60}"|\w+))re",
     .title = "`{1}.{2}` compiles its pattern each time",
     .cause =
         "The same regular expression is parsed and compiled anew for each use, which costs more than matching it.",
     .advice = "Compile it once, `static final Pattern PATTERN = Pattern.compile({3});`, and use "
               "`PATTERN.matcher({1})` or `PATTERN.split({1})` here."},
    {.kind = "pattern_compiled_again",
     .frames = "java.util.regex.Pattern::compile|java.util.regex.Pattern::<init>",
     .title = "`{function}` compiles a pattern each time",
     .cause = "The same regular expression is parsed and compiled anew for each use, which costs more than matching "
              "it. `String`'s `split`, `matches` and `replaceAll` do that inside.",
     .advice = "Keep the `Pattern` in a `static final` field, or in a map if there are several, and call its `matcher` "
               "or `split`."},
    {.kind = "regex_matching",
     .frames = "java.util.regex.Matcher::match|java.util.regex.Matcher::search",
     .title = "`{function}` spends its time matching a regular expression",
     .cause = "Java's matcher backtracks: where a pattern can match the same text in several ways, or starts with "
              "`.*`, it tries them all.",
     .advice = "Anchor the pattern, avoid a repeat inside a repeat, and make repeats possessive (`a*+`). For a fixed "
               "text or a few characters, use `indexOf`, `startsWith` or a loop.",
     .least_share = 0.3},
    {.kind = "string_format",
     .frames = "java.util.Formatter::*",
     .title = "`{call}` parses its format each time",
     .cause = "It reads the format string anew, boxes its arguments and looks up the locale for each call.",
     .advice = "In hot code, join the parts with `+` or a `StringBuilder`. Format only what is really shown, and use "
               "`HexFormat` or a table for digits.",
     .least_share = 0.1},
    // Only where the line asks for it. What the JDK sets up inside another call is not the user's to keep.
    {.kind = "repeated_setup",
     .frames = "^java.text.SimpleDateFormat::<init>|java.text.DecimalFormat::<init>|java.text.MessageFormat::format|"
               "java.text.DecimalFormatSymbols::<init>|java.text.MessageFormat::<init>|"
               "java.text.NumberFormat::get*Instance|java.text.DateFormat::get*Instance|"
               "java.text.Collator::getInstance|java.time.format.DateTimeFormatter::ofPattern|"
               "java.util.Calendar::getInstance|java.util.TimeZone::getTimeZone|java.time.ZoneId::of",
     .title = "`{function}` sets up a formatter each time",
     .cause = "`{call}` parses its pattern or loads the data of a locale, and the result is thrown away after one use.",
     .advice = "Make it once and keep it in a field. A `DateTimeFormatter` can be `static final`; the classes of "
               "`java.text` need one for each thread."},
    {.kind = "repeated_setup",
     .frames = "java.security.*::getInstance|java.security.SecureRandom::<init>|javax.crypto.*::getInstance|"
               "javax.xml.*Factory::new*|*FactoryImpl::new*|javax.xml.*::newInstance|"
               "java.nio.charset.Charset::forName|java.util.ServiceLoader*|java.util.ResourceBundle::getBundle|"
               "java.util.Properties::load|java.util.Random::<init>",
     .title = "`{function}` sets up with `{call}` each time",
     .cause = "That looks up or builds something that would serve for all calls, and the result is thrown away after "
              "one use.",
     .advice = "Make it once and keep it in a field, or in a `ThreadLocal` if it is not thread-safe.",
     .least_share = 0.1},
    {.kind = "repeated_setup",
     .frames = "com.fasterxml.jackson.databind.ObjectMapper::<init>|"
               "com.fasterxml.jackson.databind.SerializerProvider::_createAndCache*|"
               "com.fasterxml.jackson.databind.deser.DeserializerCache::_createAndCache*|"
               "com.google.gson.Gson::<init>|com.google.gson.*ReflectiveTypeAdapterFactory::create",
     .title = "`{function}` makes its JSON mapper inspect classes again",
     .cause = "A mapper learns each class by reflection and remembers it. A new mapper starts from nothing.",
     .advice = "Keep one `ObjectMapper` or `Gson` in a `static final` field. Both are thread-safe.",
     .least_share = 0.3,
     .is_in_dependency = true},
    {.kind = "reflective_lookup",
     .frames = "java.lang.Class::get*Method|java.lang.Class::get*Methods|java.lang.Class::get*Field|"
               "java.lang.Class::get*Fields|java.lang.Class::get*Constructor|java.lang.Class::get*Constructors|"
               "java.lang.Class::forName|java.lang.Class::get*Annotation*|"
               "java.lang.invoke.MethodHandles$Lookup::find*|java.beans.Introspector::*",
     .title = "`{function}` looks up a member by reflection each time",
     .cause = "`{call}` searches the class, checks access and copies what it finds.",
     .advice =
         "Look it up once and keep the result in a `static final` field, or in a `ClassValue` where classes differ."},
    {.kind = "reflective_lookup",
     .frames = "^java.lang.reflect.Method::invoke|java.lang.reflect.Field::get*|java.lang.reflect.Field::set*",
     .source = R"re((\w+)\.(?:invoke|get\w*|set\w*)\()re",
     .nearby =
         R"re(\b{1}\s*=[^;]*\.get\w*(?:Method|Field)\((?:(?!\bfor\b|\bwhile\b)[^{}])*\b{1}\.(?:invoke|get|set))re",
     .title = "`{function}` looks up a member by reflection each time",
     .cause = "Each look-up searches the class and gives a new copy of `{1}`, whose access is then checked again.",
     .advice = "Look `{1}` up once and keep it in a `static final` field, or in a `ClassValue` where classes differ.",
     .declaration = R"re(\b{1}\s*=[^;]*\.get\w*(?:Method|Field)\()re"},
    {.kind = "string_building",
     .frames = "java.lang.StringConcatHelper::*|java.lang.StringBuilder::*|java.lang.String::concat|"
               "java.lang.invoke.Invokers$Holder::linkToTargetMethod",
     .source = R"re(\b(\w+)\s*(?:\+=|=\s*\1\s*\+|=\s*\1\.concat\b)(?!.*\.(?:length|hashCode|charAt)\())re",
     .title = "`{1}` is copied whole for each piece that is added",
     .cause = "Each `+` makes a new string and copies all of the text so far into it, so the time grows with the "
              "square of the length.",
     .advice = "Collect the pieces in one builder: `StringBuilder {1} = new StringBuilder();` before the loop, and "
               "`{1}.append(...)` in it.",
     .least_share = 0.1},
    {.kind = "string_building",
     .frames = "*arraycopy*",
     .under = "java.lang.StringConcatHelper::*|java.lang.String::concat",
     .title = "`{function}` copies long strings to join them",
     .cause = "Each `+` makes a new string and copies all of the text so far into it, so the time grows with the "
              "square of the length.",
     .advice = "Collect the pieces in one `StringBuilder`, and make the string once at the end.",
     .least_share = 0.2},
    {.kind = "string_building",
     .frames = "java.lang.AbstractStringBuilder::insert|java.lang.AbstractStringBuilder::delete*|"
               "java.lang.AbstractStringBuilder::replace",
     .title = "`{call}` moves the rest of the text each time",
     .cause = "A change anywhere but at the end of a builder moves all that follows it.",
     .advice = "Only append: build the text backwards and `reverse()` it once, or keep an index instead of deleting "
               "from the front.",
     .least_share = 0.1},
    {.kind = "string_interning",
     .frames = "java.lang.String::intern",
     .title = "`{function}` interns many strings",
     .cause = "Each call of `intern` leaves compiled code, converts the text and searches a table of the VM.",
     .advice = "Leave it out and compare with `equals`, or share the strings through a `HashMap` of your own.",
     .least_share = 0.15},
    {.kind = "string_splitting",
     .frames = "^java.lang.String::split",
     .source = R"re((\w+)\.split\([^()]*\)(?:\[|\.length\b))re",
     .title = "`{function}` splits all of `{1}` for the sake of one part",
     .cause = "`split` makes a string for each part, and a list and an array of them.",
     .advice = "Find the part with `{1}.indexOf`, and take only that with `substring`.",
     .least_share = 0.25},
    {.kind = "string_copying",
     .frames = "^java.lang.String::substring|java.lang.String::toCharArray|java.lang.String::getBytes|"
               "java.lang.String::toLowerCase|java.lang.String::toUpperCase",
     .title = "`{call}` copies the string each time",
     .cause = "It makes a new copy of all the characters that it returns.",
     .advice = "Work on the one string with an index, `charAt`, `startsWith(prefix, offset)` or `regionMatches`, or "
               "make the copy once outside the loop.",
     .least_share = 0.25},
    {.kind = "deep_cloning",
     .frames = "^java.io.ObjectOutputStream::*|java.io.ObjectInputStream::*",
     .title = "`{function}` spends its time in Java's serialisation",
     .cause = "Each stream describes every class again, and reaches every field by reflection.",
     .advice = "To copy an object, write a copy constructor. To store one, write its fields to a `DataOutputStream`.",
     .least_share = 0.15},
    {.kind = "secure_random",
     .frames = "java.security.SecureRandom::next*",
     .title = "`{call}` draws from the secure generator",
     .cause = "That runs a cryptographic hash under a lock, and reads from the operating system.",
     .advice =
         "Where a value need not be secret, use a counter or `ThreadLocalRandom`. Otherwise draw many bytes at once.",
     .least_share = 0.25},
    {.kind = "buffer_allocation",
     .cost = CostKind::Allocation,
     .frames = "java.nio.DirectByteBuffer::<init>|java.util.zip.Deflater::<init>|java.util.zip.Inflater::<init>",
     .title = "`{function}` takes memory outside the heap again and again",
     .cause = "`{call}` asks the system for memory and clears it, and the collector has to track it to give it back.",
     .advice = "Make one and use it again, after `clear()` or `reset()`.",
     .least_share = 0.15},
    {.kind = "buffer_allocation",
     .cost = CostKind::Allocation,
     .frames = "^java.io.ByteArrayOutputStream::<init>|java.io.Buffered*::<init>|java.io.CharArrayWriter::<init>|"
               "java.io.StringWriter::<init>|java.lang.StringBuilder::<init>|java.nio.*Buffer::allocate|"
               "java.util.ArrayDeque::<init>|java.util.BitSet::<init>|java.util.PriorityQueue::<init>",
     .title = "`{call}` makes and clears a new buffer each time",
     .cause = "All the room that it asks for is filled with zeros, however little of it is used.",
     .advice = "Ask for only as much room as is usually needed, or keep one and empty it for each use.",
     .least_share = 0.2},
    {.kind = "finalizers",
     .cost = CostKind::Allocation,
     .frames = "java.lang.ref.Finalizer::*|*register_finalizer*",
     .title = "`{function}` makes objects that have a `finalize` method",
     .cause = "Each is registered under a lock, survives one more collection, and waits for the one finaliser thread.",
     .advice = "Remove `finalize`. Release what the object holds in `close()`, with `try` and resources.",
     .least_share = 0.1},
    {.frames = "java.io.Buffered*Stream::*", .under = "java.io.Data*Stream::*", .is_plain_work = true},
    {.kind = "unbuffered_io",
     .frames = "java.util.zip.*Stream::*|java.io.File*Stream::*|javax.crypto.Cipher*Stream::*|sun.nio.ch.*Stream*|"
               "java.net.Socket*Stream::*",
     .under = "java.io.Data*Stream::*Int|java.io.Data*Stream::*Long|java.io.Data*Stream::*Short|"
              "java.io.Data*Stream::*Byte|java.io.Data*Stream::*Char|java.io.Data*Stream::*UTF",
     .title = "`{call}` passes a few bytes at a time to a stream without a buffer",
     .cause = "Each call of that stream goes into native code, however little it passes.",
     .advice = "Put a `BufferedInputStream` or `BufferedOutputStream` directly inside the data stream.",
     .declaration = R"re(\bnew Data(?:In|Out)putStream\b)re",
     .least_share = 0.2},
    {.kind = "unbuffered_io",
     .frames =
         "^java.util.zip.*Stream::*|javax.crypto.Cipher*Stream::*|sun.nio.ch.*Stream*|java.io.InputStreamReader::read",
     .source = R"re((\w+)\.(?:read\(\)|write\((?:\(\w+\)|'|\w+\[|\w+\s*[&>])))re",
     .title = "`{1}` is used one byte at a time, without a buffer",
     .cause = "Each call of that stream takes a lock or goes into native code, however little it passes.",
     .advice = "Wrap `{1}` in a buffered stream, or pass arrays of some kilobytes.",
     .declaration = R"re(\b{1}\s*=\s*new\b)re",
     .least_share = 0.2},
    {.kind = "unbuffered_io",
     .frames = "java.io.FileInputStream::read0|java.io.RandomAccessFile::read0|java.io.RandomAccessFile::write0",
     .title = "`{function}` spends its time in small reads or writes",
     .cause = "Without a buffer, each call of `{call}` is a call of the operating system.",
     .advice =
         "Wrap the stream in a `BufferedInputStream` or `BufferedOutputStream`, or pass arrays of some kilobytes.",
     .declaration = R"re(\bnew (?:FileInputStream|RandomAccessFile)\b)re",
     .least_share = 0.25},
    {.kind = "unbuffered_io",
     .frames = "^java.io.FileOutputStream::write|java.io.FileInputStream::read",
     .title = "`{function}` spends its time reading or writing a file directly",
     .cause = "Each call of `{call}` is a call of the operating system, however little it passes.",
     .advice = "Unless it already passes some kilobytes at a time, wrap the stream in a `BufferedInputStream` or "
               "`BufferedOutputStream`.",
     .least_share = 0.25},
    {.kind = "unbuffered_io",
     .frames = "java.io.FileOutputStream::write*",
     .under = "java.io.PrintStream::print*",
     .title = "`{call}` writes each piece by itself",
     .cause = "`System.out` and `System.err` flush after each line, and each flush is a call of the operating system.",
     .advice = "Print into a `StringBuilder` or a `PrintWriter` over a `BufferedWriter`, and flush once.",
     .least_share = 0.2},
};

}  // namespace

std::span<const SlowPath> repeated_work_paths() {
  return kRepeatedWork;
}

}  // namespace jitlens::catalogue
