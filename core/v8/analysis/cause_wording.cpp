#include "core/v8/analysis/cause_wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/v8/analysis/shape_label.h"
#include "core/v8/analysis/source_clues.h"

namespace jitlens::analysis {
namespace {

// The shapes are a sample, so the rest is not counted.
std::string some_shapes(const ShapeCause& cause, const auto& text_of, std::size_t limit) {
  std::vector<std::string> quoted;
  for (const ShapeFacts& facts : cause.shapes) {
    const std::string in_code = fmt::format("`{}`", text_of(facts));
    if (std::ranges::count(quoted, in_code) == 0) quoted.push_back(in_code);
  }
  if (quoted.size() > limit) {
    quoted.resize(limit);
    quoted.emplace_back("others");
  }
  return listed(quoted, limit + 1);
}

// "`size`, `name` and 28 other keys", "30 keys that are not in the source"
std::string some_keys(const Recording& recording, const ShapeCause& cause) {
  constexpr std::size_t kNamed = 3;
  std::vector<std::string> keys;
  for (const std::string& name : cause.properties) {
    if (keys.size() < kNamed && stands_in_source(recording, name)) keys.push_back(property_in_words(recording, name));
  }
  const std::size_t others = cause.properties.size() + cause.more_properties - keys.size();
  if (keys.empty() && cause.more_properties > 0) return counted(others, "key") + " from the program's data";
  if (keys.empty()) return counted(others, "key that is", "keys that are") + " not in the source";
  if (others > 0) keys.push_back(counted(others, "other key"));
  return listed(keys, kNamed + 1);
}

// What the shapes look like. Labels that leave out the very keys that differ come with a count of those.
std::string some_labels(const Recording& recording, const ShapeCause& cause, std::size_t limit) {
  const auto label = [&](const ShapeFacts& facts) { return shape_label(recording, facts, Names::InSource); };
  const std::string labels = some_shapes(cause, label, limit);
  const bool look_alike = limit > 1 && !cause.properties.empty() && label(cause.shapes[0]) == label(cause.shapes[1]);
  return look_alike ? fmt::format("several like {}, which differ in {}", labels, some_keys(recording, cause)) : labels;
}

struct DictionaryReason {
  std::string_view term;  // Part of V8's word for it.
  std::string_view because;
  std::string_view advice;  // Empty where that for all dictionaries fits.
};

constexpr std::string_view kShareAccessors =
    "Define the getter or setter once, in a class or on a prototype, or use a plain property.";

// The first that fits counts.
constexpr std::array<DictionaryReason, 7> kDictionaryReasons{{
    {"DeletingProperty", "a `delete` removed one of their properties",
     "Assign `undefined` instead of using `delete`, or use a `Map` if keys come and go."},
    {"TooManyFastProperties",
     "too many properties were added to them one by one; under computed keys, about 20 are enough"},
    {"AccessorsOverwriting", "a getter or a setter was defined in a literal, or in the place of another property",
     kShareAccessors},
    {"Accessor", "each was given a getter or a setter of its own", kShareAccessors},
    {"AsPrototype", "they are prototypes that are still being set up",
     "Keep the data that hot code reads in an object that is not a prototype."},
    {"Attributes", "a property's attributes were changed",
     "Give the property its attributes when it is first defined."},
    {"PreventExtensions", "they were frozen, sealed or made non-extensible in a way that V8 has no fast form for"},
}};

const DictionaryReason* dictionary_reason(const ShapeCause& cause) {
  const auto* const found = std::ranges::find_if(
      kDictionaryReasons, [&](const DictionaryReason& known) { return contains(cause.reason, known.term); });
  return found != kDictionaryReasons.end() ? found : nullptr;
}

std::string why_dictionary(const ShapeCause& cause) {
  if (is_sparse(cause)) return "their indices are far apart";
  if (const DictionaryReason* const known = dictionary_reason(cause)) return std::string(known->because);
  if (!cause.reason.empty()) return fmt::format("of a change that V8 calls `{}`", cause.reason);
  return "they were made so, as are objects without a prototype, and literals or JSON with 128 properties or more";
}

std::string field_change(const Recording& recording, const ShapeCause& cause) {
  if (cause.properties.empty()) return "A field came to hold another kind of value";
  const auto kind_in = [&](ShapeId shape) {
    const std::vector<Property>& properties =
        std::ranges::find(cause.shapes, shape, &ShapeFacts::shape)->details->properties;
    const auto field = std::ranges::find(properties, cause.properties.front(), &Property::name);
    return in_words(field != properties.end() ? field->representation : Representation::Tagged);
  };
  const auto [older, newer] = std::minmax(cause.shapes[0].shape, cause.shapes[1].shape);
  const std::string& name = cause.properties.front();
  return fmt::format("{} changed its representation from {} to {}",
                     stands_in_source(recording, name) ? "The field " + property_in_words(recording, name) : "A field",
                     kind_in(older), kind_in(newer));
}

std::string in_code_or(std::string_view name, std::string_view words) {
  return name.empty() ? std::string(words) : fmt::format("`{}`", name);
}

std::string some_classes(const Recording& recording, const ShapeCause& cause) {
  const auto class_of = [&](const ShapeFacts& facts) {
    return std::string(facts.class_name.empty() ? kAnonymousName : class_name_of(recording, facts, Names::InSource));
  };
  return some_shapes(cause, class_of, 4);
}

std::string different_classes(const Recording& recording, const ShapeCause& cause) {
  const std::string& first = cause.shapes.front().class_name;
  if (std::ranges::all_of(cause.shapes, [&](const ShapeFacts& facts) { return facts.class_name == first; })) {
    return "The objects have different prototypes, and each prototype has shapes of its own.";
  }
  return fmt::format(
      "The objects are of different classes: {}. Each class has shapes of its own, even where the properties are the "
      "same.",
      some_classes(recording, cause));
}

std::string main_explanation(const Recording& recording, const ShapeCause& cause) {
  switch (cause.kind) {
    case CauseKind::ManyKeys:
      return fmt::format(
          "One keyed access is used with many keys, among them {}. Its cache holds one name, so each access looks the "
          "name up.",
          some_keys(recording, cause));
    case CauseKind::Dictionary:
      return fmt::format("The objects are in dictionary mode, because {}. Each access is a hash look-up.",
                         why_dictionary(cause));
    case CauseKind::ClassPerCall:
      if (const std::string_view name = class_name_of(recording, cause.shapes.front(), Names::InSource);
          !name.empty() && name != "Object") {
        return fmt::format(
            "The class or constructor `{}` is made anew each time the code around it runs, and each copy has shapes of "
            "its own.",
            name);
      }
      return "A class or a prototype is made anew each time the code around it runs, and each copy has shapes of its "
             "own.";
    case CauseKind::ComputedNames:
      return fmt::format(
          "One place adds properties under computed or copied names, among them {}. Each name makes another shape.",
          some_keys(recording, cause));
    case CauseKind::PropertyOrder:
      return fmt::format("The objects have the same properties in a different order: {}. Each order is another shape.",
                         some_labels(recording, cause, 2));
    case CauseKind::OptionalProperty:
      return fmt::format(
          "Only some of the objects have {}. A property that is optional or added late makes another shape.",
          some_keys(recording, cause));
    case CauseKind::FieldRepresentation:
      return field_change(recording, cause) +
             ". V8 replaced the shape, and has to move each older object to the new one.";
    case CauseKind::ElementsKind:
      return fmt::format(
          "The arrays have different elements kinds: {}. Each kind is stored in its own way.",
          some_shapes(
              cause, [](const ShapeFacts& facts) { return elements_in_words(facts.details->elements_kind); }, 4));
    case CauseKind::DifferentClasses:
      return different_classes(recording, cause);
    case CauseKind::DifferentProperties:
      return fmt::format("The objects have different properties: {}.", some_labels(recording, cause, 2));
    case CauseKind::DifferentConstruction:
      if (cause.has_new_prototype)
        return fmt::format(
            "The objects all look like {}, but their prototype was changed, as by `Object.setPrototypeOf`. In this V8, "
            "each property that is added after that gives each object a shape of its own.",
            some_labels(recording, cause, 1));
      if (cause.new_shape_each_time)
        return fmt::format(
            "The objects all look like {}, but one place gives each a shape of its own. A spread with more properties "
            "after it can do that.",
            some_labels(recording, cause, 1));
      return fmt::format(
          "The objects all look like {}, but were built in different ways (a literal, properties added one by one, a "
          "copy, freezing), and are laid out differently.",
          some_labels(recording, cause, 1));
    case CauseKind::MixedTypes:
      return fmt::format("Values of different types arrive here: {}.", some_labels(recording, cause, 3));
    case CauseKind::StringForms:
      return "All are strings, which V8 stores in several forms. Optimised code handles up to four of them at little "
             "cost; with more, the access is as slow as any megamorphic one.";
    case CauseKind::PrimitiveReceiver:
      return fmt::format("{} is a {} here, and no object. Each access searches its prototypes for {}, with no cache.",
                         in_code_or(cause.object, "The value"),
                         cause.shapes.front().details->type == "ODDBALL_TYPE" ? "boolean" : "number",
                         some_keys(recording, cause));
    case CauseKind::BaseClassFields:
      return fmt::format(
          "The field initialisers of `{}` run for each of its subclasses, such as {}, so each sees many shapes. V8 "
          "defines a field much more slowly then than it assigns one.",
          cause.object, some_classes(recording, cause));
  }
  return {};
}

std::string spread_written_out(const Recording& recording, const ShapeCause& cause) {
  const std::vector<Property>& properties = cause.shapes.front().details->properties;
  if (cause.object.empty() || properties.empty() || !stands_in_source(recording, properties.front().name))
    return "Write the properties out in the literal instead of copying them.";
  return fmt::format("Write the properties out in the literal instead of `...{0}`, as in `{{ {1}: {0}.{1}, … }}`.",
                     cause.object, properties.front().name);
}

// Empty where the general advice fits.
std::string dictionary_advice(const Recording& recording, const ShapeCause& cause) {
  if (is_sparse(cause)) return "Number the elements from 0 without gaps, or use a `Map`.";
  const DictionaryReason* const reason = dictionary_reason(cause);
  if (reason != nullptr && reason->advice == kShareAccessors && !cause.origins.empty()) {
    const std::string accessor = accessor_in_literal_at(recording, cause.origins.front().location.logged);
    if (!accessor.empty()) {
      return fmt::format(
          "Take `{}()` out of the literal. Define it once, in a class, and make the objects with `new`; or store its "
          "value in a plain property.",
          accessor);
    }
  }
  if (reason != nullptr && !reason->advice.empty()) return std::string(reason->advice);
  const std::string_view type = cause.shapes.front().details->type;
  if (!contains(type, "FUNCTION") && !contains(type, "CONSTRUCTOR")) return {};
  return fmt::format(
      "{} is a function. Put what is added to it under computed keys into an object or a `Map` of its own, and assign "
      "the rest by name. Or keep the values that hot code reads in variables.",
      in_code_or(cause.object, "The object"));
}

// Empty where the general advice fits.
std::string particular_advice(const Recording& recording, const ShapeCause& cause) {
  const auto is_name = [](std::string_view key) {
    return std::ranges::all_of(key, is_name_byte) && !key.empty() && !is_digit(key.front());
  };
  if (cause.has_new_prototype) {
    return "Make the objects with the right prototype from the start, by a subclass or `Object.create`, or add all "
           "properties before changing it. Where a package does this, as Express does, Node 24 and later avoid the "
           "cost.";
  }
  if (cause.new_shape_each_time) return spread_written_out(recording, cause);
  if (cause.is_generic) {
    return "This code serves many kinds of object, which need not be made alike. Let fewer get here: keep its "
           "results, read the property once and pass the value on, or give the commonest kind a path of its own.";
  }
  if (cause.parsed) {
    return "The objects have the shapes of the data that they were parsed from. After parsing, copy each into an "
           "object with one list of properties in one order.";
  }
  switch (cause.kind) {
    case CauseKind::Dictionary:
      return dictionary_advice(recording, cause);
    case CauseKind::ManyKeys:
      return std::ranges::all_of(cause.properties, is_name)
                 ? ""
                 : "The keys are data: keep them in a `Map`, or number them once and use an array.";
    case CauseKind::PrimitiveReceiver:
      return fmt::format("Test the type first, as in `typeof {} === 'object'`, and read properties only of an object.",
                         cause.object.empty() ? "value" : cause.object);
    case CauseKind::BaseClassFields:
      return fmt::format(
          "Remove the field declarations from `{}`, and assign in its constructor: `this.{} = …`. In TypeScript, write "
          "`declare` before each field, or set `useDefineForClassFields` to false.",
          cause.object, cause.properties.front());
    default:
      return {};
  }
}

}  // namespace

std::string_view title_of(CauseKind kind) {
  static constexpr std::array kTitles{"Many keys on one access",
                                      "Dictionary mode",
                                      "Class made anew on each call",
                                      "Computed property names",
                                      "Same properties in another order",
                                      "Optional or late property",
                                      "Field changed representation",
                                      "Different elements kinds",
                                      "Different classes",
                                      "Different properties",
                                      "Same properties, built differently",
                                      "Mixed types",
                                      "Strings in several forms",
                                      "Property of a boolean or a number",
                                      "Fields of a base class"};
  return kTitles[static_cast<std::size_t>(kind)];
}

std::string explanation_of(const Recording& recording, const ShapeCause& cause) {
  std::string text = main_explanation(recording, cause);
  if (cause.second_kind) text += fmt::format(" Also: {}.", ascii_lower(title_of(*cause.second_kind)));
  return text;
}

std::string advice_for(const Recording& recording, const ShapeCause& cause) {
  static constexpr std::array kAdvice{
      "Where the names are few and known, write each access out, as in `object.name`. Where they are data, number them "
      "once and use an array, or use a `Map`.",
      "Give the objects all their properties in one literal or constructor, and keep data with changing keys in a "
      "`Map`.",
      "Move the class or the prototype out of the function, so that it is made once, and pass what varies to the "
      "constructor.",
      "Use fixed property names, and keep the varying name as a value or in a `Map`.",
      "Make these objects in one function, or write their properties in the same order everywhere.",
      "Give every object all the properties when it is made, with `undefined`, `null` or 0 for what it lacks.",
      "Start the field with the kind of value that it will hold: `NaN` or a fraction for a double, `null` for an "
      "object.",
      "Keep to one kind of array here: fill arrays from the start without holes, do not mix numbers with other values, "
      "or use one kind of typed array.",
      "Let fewer classes get here, best of all one: use one class with a `kind` field, or a loop for each class.",
      "Give these objects one list of properties in one order, and keep what differs in a nested object.",
      "Make all these objects with one constructor or one literal.",
      "Convert the values to one type before they get here, or test the type first and give each its own access.",
      "",
      "",
      ""};
  const std::string advice = particular_advice(recording, cause);
  return advice.empty() ? kAdvice[static_cast<std::size_t>(cause.kind)] : advice;
}

}  // namespace jitlens::analysis
