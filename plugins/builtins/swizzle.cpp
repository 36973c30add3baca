#include <numeric>

#include "function_test.hpp"

namespace {

// Some lanes of a vector, and the suffix that names them. The fourth lane of three is undefined.
struct Components {
  std::string suffix;
  std::vector<size_t> lanes;
};

struct Notation {
  const char* prefix;
  std::string_view names;
};

constexpr Notation kLowerCase{".s", "0123456789abcdef"}, kUpperCase{".S", "0123456789ABCDEF"};
constexpr Notation kCoordinates{".", "xyzw"}, kColours{".", "rgba"};

Components all_components(Type type) {
  Components all{"", std::vector<size_t>(type.lanes)};
  std::iota(all.lanes.begin(), all.lanes.end(), 0);
  return all;
}

Components some_components(Type type, size_t count, bool repeats, const Notation& notation,
                           ocltst::Random& random) {
  std::vector<size_t> left = all_components(type).lanes;
  Components some{notation.prefix, {}};
  while (some.lanes.size() < count) {
    const auto chosen = left.begin() + random.next() % left.size();
    some.suffix += notation.names[*chosen];
    some.lanes.push_back(*chosen);
    if (!repeats) left.erase(chosen);
  }
  return some;
}

constexpr std::array<std::string_view, 4> kHalfNames{"lo", "hi", "even", "odd"};

Components half_of(const Components& whole, std::string_view name) {
  const size_t count = (whole.lanes.size() + 1) / 2;
  Components half{fmt::format("{}.{}", whole.suffix, name), {}};
  for (size_t i = 0; i < count; ++i) {
    const size_t place = name == "lo" ? i : name == "hi" ? count + i : name == "even" ? 2 * i : 2 * i + 1;
    half.lanes.push_back(place < whole.lanes.size() ? whole.lanes[place] : place);
  }
  return half;
}

Call reading(Type type, const Components& part) {
  return {fmt::format("*r = x{}", part.suffix), type.vector(part.lanes.size()), {type}, [=](const Place& at) {
            return part.lanes[at.lane] < type.lanes ? moved(at, 0, part.lanes[at.lane]) : Open{};
          }};
}

Call writing(Type type, const Components& part, bool to_memory = false) {
  return {to_memory ? fmt::format("(*r){} = y", part.suffix) : fmt::format("x{} = y; *r = x", part.suffix),
          type,
          {type, type.vector(part.lanes.size())},
          [=](const Place& at) {
            const size_t from = std::ranges::find(part.lanes, at.lane) - part.lanes.begin();
            if (from < part.lanes.size()) return moved(at, 1, from);
            return to_memory ? Wide{ocltst::poisoned<uint64_t>(1)[0]} : moved(at, 0, at.lane);
          }};
}

// A part of each width from a vector of each width that the notation can name. The lanes are drawn from the
// type's name and not from the seed, as all sub-tests share the program.
CallsOf by_names(const Notation& notation, bool writes) {
  return [=](Type lane) {
    ocltst::Random random(writes, lane.name() + notation.prefix);
    Calls calls;
    for (const size_t whole : kVectorWidths) {
      for (const size_t count : kAllWidths) {
        if (std::max(whole, count) > notation.names.size() || (writes && count > whole)) continue;
        const Type type = lane.vector(whole);
        const Components part = some_components(type, count, !writes, notation, random);
        calls.push_back(writes ? writing(type, part) : reading(type, part));
      }
    }
    return calls;
  };
}

CallsOf read_and_written(const Notation& notation) {
  return [=](Type lane) {
    ocltst::Random random(0, lane.name() + std::string(notation.names));
    Calls calls;
    for (const size_t width : {2, 3, 4}) {
      const Type type = lane.vector(width);
      calls.push_back(reading(type, some_components(type, random.between(1, 4), true, notation, random)));
      const size_t count = random.between<size_t>(1, width);
      calls.push_back(writing(type, some_components(type, count, false, notation, random)));
    }
    return calls;
  };
}

// At each width two of the halves are read and one is written, which differ from type to type.
Calls by_halves(Type lane) {
  size_t turn = std::ranges::find(kAllScalars, lane) - kAllScalars.begin();
  const auto next_half = [&](const Components& whole) { return half_of(whole, kHalfNames[turn++ % 4]); };
  Calls calls;
  for (const size_t width : kVectorWidths) {
    const Type type = lane.vector(width);
    calls.push_back(reading(type, next_half(all_components(type))));
    calls.push_back(reading(type, next_half(all_components(type))));
    calls.push_back(writing(type, next_half(all_components(type))));
  }
  const Type widest = lane.vector(16);
  calls.push_back(reading(widest, next_half(next_half(next_half(next_half(all_components(widest)))))));
  calls.push_back(writing(widest, next_half(next_half(all_components(widest)))));
  return calls;
}

Call written_in_memory(Type type) {
  ocltst::Random random(0, type.name());
  return writing(type, some_components(type, type.lanes / 2, false, kLowerCase, random), true);
}

Calls literals(Type lane) {
  Calls calls{{fmt::format("*r = ({}8)(x)", lane.name()), lane.vector(8), {lane}, [](const Place& at) {
                 return moved(at, 0, 0);
               }}};
  for (const Widths parts : {Widths{1, 1}, {1, 2}, {3, 1}, {1, 2, 1}, {3, 2, 3}, {1, 8, 3, 4}}) {
    const Type result = lane.vector(std::reduce(parts.begin(), parts.end()));
    std::vector<Type> parameters;
    for (const size_t width : parts) parameters.push_back(lane.vector(width));
    calls.push_back({call_text(fmt::format("({})", result.name()), parts.size()), result, parameters,
                     [](const Place& at) {
                       size_t part = 0, place = at.lane;
                       while (place >= at.arguments[part].type.lanes)
                         place -= at.arguments[part++].type.lanes;
                       return moved(at, part, place);
                     }});
  }
  return calls;
}

// The vector goes to a function and comes back by value.
Call through_function(Type type) {
  ocltst::Random random(1, type.name());
  const Components part = some_components(type, type.lanes, false, kLowerCase, random);
  Call call = reading(type, part);
  call.text = fmt::format("*r = permuted_{}(x)", type.name());
  call.definitions = fmt::format("{0} permuted_{0}({0} v) {{ return v{1}; }}\n", type.name(), part.suffix);
  return call;
}

// The lanes are in memory in their order.
Call through_array(Type type) {
  return {fmt::format("union {{ {} vector; {} array[{}]; }} u; u.vector = x; *r = u.array[y % {}]",
                      type.name(), type.lane().name(), type.lanes, type.lanes),
          type.lane(),
          {type, kUint},
          [=](const Place& at) { return moved(at, 0, at[1] % type.lanes); }};
}

std::vector<Function> swizzles() {
  return {{"read", kAllScalars, by_names(kLowerCase, false)},
          {"write", kAllScalars, by_names(kUpperCase, true)},
          {"xyzw", kAllScalars, read_and_written(kCoordinates)},
          {"rgba", kAllScalars, read_and_written(kColours), 300},
          {"halves", kAllScalars, by_halves},
          {"write_memory", kAllScalars, at_widths(kVectorWidths, written_in_memory)},
          {"literal", kAllScalars, literals},
          {"function", kAllScalars, at_widths(kVectorWidths, through_function)},
          {"array", kAllScalars, at_widths(kVectorWidths, through_array)}};
}
const ocltst::Register<TestOfTable<swizzles>> swizzle_test(
    "Swizzle",
    {.rule = "OpenCL C, sections 6.3.7 and 6.3.6: a vector's suffix reads lanes in any order and number, and "
             "writes just those that it names. A literal has the lanes of its parts in order."});

}  // namespace
