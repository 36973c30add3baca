#include "inputs.hpp"

#include <cmath>

#include <ocltst/clc/conversions.hpp>

namespace {

// Which members of a team stand out.
class Choice {
 public:
  Choice(size_t serial, size_t size, ocltst::Random& random)
      : pattern_(serial % kPatterns), size_(size), one_(random.next() % size), random_(random) {}

  bool has(size_t id) {
    const bool coin = random_.next() % 2;
    return std::array{coin, true, false, id == one_, id != one_, id + 1 == size_, id > 0}[pattern_];
  }

 private:
  static constexpr size_t kPatterns = 7;

  size_t pattern_, size_, one_;
  ocltst::Random& random_;
};

// The lanes of one team.
class Lanes {
 public:
  Lanes(size_t serial, size_t size, clc::Type type, ocltst::Random& random)
      : serial_(serial), size_(size), type_(type), random_(random), choice_(serial, size, random) {}

  clc::Wide draw(Function::Values kind, size_t id) {
    const clc::Wide bit = clc::Wide{1} << random_.next() % type_.bits();
    switch (kind) {
      case Function::kTerms:
        return wraps() ? any() : term();
      case Function::kFactors:
        return wraps() ? any() | 1 : factor(id);
      case Function::kMostlyOnes:
        return is_rare(id) ? ~bit : -1;
      case Function::kMostlyZeros:
        return is_rare(id) ? bit : 0;
      case Function::kTruths:
        return choice_.has(id);
      case Function::kAnyTruths:
        return !choice_.has(id) ? 0 : random_.next() % 4 ? bit : any() | 1;
      case Function::kNearlyEqual:
        return nearly_equal(id);
      case Function::kBallots:
        return std::array<clc::Wide, 4>{any(), bit, ~bit, 0}[random_.next() % 4];
      default:
        return any();
    }
  }

 private:
  bool wraps() const { return type_.kind == clc::Type::kUnsigned; }
  // Up to here, every whole number is exact.
  double limit() const {
    return std::ldexp(1,
                      type_.is_float() ? ocltst::format_of(type_).digits : std::min(type_.bits() - 1, 53)) -
           1;
  }
  double sign() { return random_.next() % 2 ? 1 : -1; }
  // True for about half as many members as the type has bits.
  bool is_rare(size_t id) {
    return size_ <= type_.lane_size * 4 || (id + offset_) % size_ % (size_ / type_.lane_size / 4) == 0;
  }

  // A third of the teams are all positive and a third all negative, which shows a wrong identity.
  clc::Wide any() {
    clc::Wide bits = random_.next() & type_.lane_mask();
    if (type_.is_float())
      bits = (bits & ~(clc::Wide{3} << (type_.bits() - 3))) | clc::Wide{1} << (type_.bits() - 3);
    if (serial_ % 3 == 1) bits &= ~type_.sign_bit();
    return serial_ % 3 == 2 ? bits | type_.sign_bit() : bits;
  }

  // No sum of these overflows or is rounded.
  clc::Wide term() {
    const auto most = static_cast<uint64_t>(std::min(room_, std::ceil(limit() / size_)));
    const double size = most == 0 ? 0 : 1 + random_.next() % most;
    room_ -= size;
    const clc::Exact scale = type_.is_float() ? 0.25 : type_.lane_size == 8 ? 1024 : 1;
    return clc::rounded(type_, size == 0 ? 0 : sign() * size * scale);
  }

  // Nor any product of these: all but four are 1 or -1.
  clc::Wide factor(size_t id) {
    const size_t step = (size_ + 3) / 4;
    if ((id + offset_) % step != 0) return clc::rounded(type_, sign());
    const double size = 2 + random_.next() % static_cast<uint64_t>(std::pow(limit(), 0.25) - 1);
    return clc::rounded(type_, sign() * size * (type_.is_float() ? 0.5 : 1));
  }

  // One bit tells them apart. Of floating-point numbers, the two zeros are equal and no NaN is.
  clc::Wide nearly_equal(size_t id) {
    if (type_.is_float() && serial_ % 5 == 3) return clc::rounded(type_, sign() * 0.0);
    if (type_.is_float() && serial_ % 5 == 4) return type_.sign_bit() - 1;
    const size_t bit = offset_ % (type_.bits() - (type_.is_float() ? 3 : 0));
    return choice_.has(id) ? common_ ^ clc::Wide{1} << bit : common_;
  }

  size_t serial_, size_;
  clc::Type type_;
  ocltst::Random& random_;
  Choice choice_;
  size_t offset_ = random_.next() % 1024;
  clc::Wide common_ = any();
  double room_ = limit();
};

}  // namespace

void draw_activity(Meeting& call, size_t serial, bool as_one, ocltst::Random& random) {
  // Every other team is split at random. The rest go through the patterns out of step with the values.
  Choice choice(serial % 2 ? serial / 2 : 0, call.members.size(), random);
  for (size_t id = 0; id < call.members.size(); ++id)
    call.members[id].active = as_one ? serial % 3 != 1 : choice.has(id);
}

void draw_values(Meeting& call, size_t serial, Function::Values kind, clc::Type type,
                 ocltst::Random& random) {
  Lanes lanes(serial, call.members.size(), type.lane(), random);
  for (size_t id = 0; id < call.members.size(); ++id) {
    clc::Value& x = call.members[id].x = {type};
    for (size_t lane = 0; lane < type.lanes; ++lane) x.set_lane(lane, lanes.draw(kind, id));
    if (kind == Function::kOneBallot) x = call.members.front().x;
  }
}

void draw_indices(Meeting& call, Function::Index kind, ocltst::Random& random) {
  const size_t size = call.members.size();
  std::vector<size_t> actives;
  for (size_t id = 0; id < size; ++id) {
    if (call.members[id].active) actives.push_back(id);
  }
  if (actives.empty()) return;
  const size_t common = actives[random.next() % actives.size()],
               distance = random.next() % (2 * call.max_size);
  for (size_t id = 0; id < size; ++id) {
    const size_t other = actives[random.next() % actives.size()];
    const size_t up = random.next() % (id + 1), down = random.next() % (size - id);
    call.members[id].n = std::array<size_t, 8>{0, 1, common, other, id ^ other, up, down, distance}[kind];
  }
}
