#include "function_test.hpp"

namespace {

constexpr std::array<size_t, 4> kShuffleWidths{2, 4, 8, 16};

// From one vector, or from two in a row.
Wanted shuffled(const Place& at, size_t vectors, uint64_t mask) {
  const size_t width = at.arguments[0].type.lanes, index = mask % (vectors * width);
  return moved(at, index / width, index % width);
}

const char* shuffle_name(size_t vectors) { return vectors == 1 ? "shuffle" : "shuffle2"; }

// In every 32 work-items each lane of the mask, which is the last argument, has each index.
void every_index(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  edges_then_random(arguments, item, random);
  Value& mask = arguments.back();
  for (size_t i = 0; i < mask.type.lanes; ++i) {
    const uint64_t ignored = item % 3 == 0 ? 0 : random.next() << 5;
    mask.set_lane(i, ignored | (item + i * (item / 32)) % 32);
  }
}

CallsOf by_variable_mask(size_t vectors) {
  return [=](Type lane) {
    Calls calls;
    for (const size_t from : kShuffleWidths) {
      for (const size_t to : kShuffleWidths) {
        std::vector parameters(vectors, lane.vector(from));
        parameters.push_back(unsigned_of(lane.vector(to)));
        calls.push_back({call_text(shuffle_name(vectors), vectors + 1), lane.vector(to), parameters,
                         [=](const Place& at) { return shuffled(at, vectors, at[vectors]); }, every_index});
      }
    }
    return calls;
  };
}

// Compilers turn these into other instructions. Each width is once the source's and once the result's.
CallsOf by_constant_mask(size_t vectors) {
  return [=](Type lane) {
    ocltst::Random random(vectors, lane.name());
    const size_t turn = random.next();
    Calls calls;
    for (size_t i = 0; i < kShuffleWidths.size(); ++i) {
      const Type result = lane.vector(kShuffleWidths[(i + turn) % kShuffleWidths.size()]);
      Value mask{unsigned_of(result)};
      fill_lanes(mask, [&] { return random.next(); });
      calls.push_back(
          {fmt::format("*r = {}({}, {})", shuffle_name(vectors), vectors == 1 ? "x" : "x, y", literal(mask)),
           result, std::vector(vectors, lane.vector(kShuffleWidths[i])),
           [=](const Place& at) { return shuffled(at, vectors, mask.bits[at.lane]); }});
    }
    return calls;
  };
}

constexpr const char* kShuffleRule =
    "OpenCL C, section 6.15.13: in shuffle and shuffle2, each lane of the mask names a lane of the sources "
    "by its low bits, and its other bits are ignored.";

std::vector<Function> shuffle_functions() {
  return {{"shuffle", kAllScalars, by_variable_mask(1)},
          {"shuffle2", kAllScalars, by_variable_mask(2)},
          {"shuffle_constant", kAllScalars, by_constant_mask(1)},
          {"shuffle2_constant", kAllScalars, by_constant_mask(2)}};
}

constexpr bool up_to_32_bits(Type lane) { return lane.bits() < 64 && lane != kHalf; }
constexpr bool of_64_bits(Type lane) { return lane.bits() == 64; }

const ocltst::Register<TestOfTable<shuffle_functions, up_to_32_bits>> shuffle_test("Shuffle",
                                                                                   {.rule = kShuffleRule});
const ocltst::Register<TestOfTable<shuffle_functions, of_64_bits>> shuffle_64_test("Shuffle64",
                                                                                   {.rule = kShuffleRule});
const ocltst::Register<TestOfTable<shuffle_functions, only_half>> shuffle_half_test("ShuffleHalf",
                                                                                    {.rule = kShuffleRule});

}  // namespace
