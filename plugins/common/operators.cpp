// OpenCL C, "Operators".
#include <functional>

#include "tables.hpp"

namespace clc {
namespace {

// Unsigned arithmetic wraps. Signed overflow is undefined.
Outcome unless_overflowing(In a, Wide result) {
  return only_if(!a.type.is_signed() || fits(a.type, result), result);
}

Outcome product(In a) {
  return a.type.is_signed() ? unless_overflowing(a, a.x * a.y)
                            : Wide{bits_of(a.type, a.x) * bits_of(a.type, a.y)};
}

bool divides(In a) { return a.y != 0 && fits(a.type, a.x / a.y); }

int shift_count(In a) { return bits_of(a.type, a.y) % a.type.bits(); }

Outcome shifted_left(In a) { return a.x < 0 ? std::nullopt : unless_overflowing(a, a.x << shift_count(a)); }

template <class Relation>
Outcome integers_are(In a) {
  return Relation()(a.x, a.y);
}

// Only doubles must be divided correctly.
Outcome real_quotient(In a) {
  return a.type.lane() == kDouble ? correctly_rounded(a, real_x(a) / real_y(a)) : std::nullopt;
}

using enum BuiltIn::Domain;
using enum BuiltIn::Shape;

constexpr BuiltIn kOperators[] = {
    {"+", 2, kPromotedInteger, [](In a) { return unless_overflowing(a, a.x + a.y); }},
    {"-", 2, kPromotedInteger, [](In a) { return unless_overflowing(a, a.x - a.y); }},
    {"-", 1, kPromotedInteger, [](In a) { return unless_overflowing(a, -a.x); }},
    {"*", 2, kPromotedInteger, product},
    {"/", 2, kPromotedInteger, [](In a) { return divides(a) ? Outcome(a.x / a.y) : std::nullopt; }},
    {"%", 2, kPromotedInteger, [](In a) { return divides(a) ? Outcome(a.x % a.y) : std::nullopt; }},
    {"&", 2, kPromotedInteger, [](In a) -> Outcome { return a.x & a.y; }},
    {"|", 2, kPromotedInteger, [](In a) -> Outcome { return a.x | a.y; }},
    {"^", 2, kPromotedInteger, [](In a) -> Outcome { return a.x ^ a.y; }},
    {"~", 1, kPromotedInteger, [](In a) -> Outcome { return ~a.x; }},
    {"<<", 2, kPromotedInteger, shifted_left},
    {">>", 2, kPromotedInteger, [](In a) -> Outcome { return a.x >> shift_count(a); }},
    {"!", 1, kAnyInteger, [](In a) -> Outcome { return a.x == 0; }, kGivesTruth},
    {"&&", 2, kAnyInteger, integers_are<std::logical_and<>>, kGivesTruth},
    {"||", 2, kAnyInteger, integers_are<std::logical_or<>>, kGivesTruth},
    {"==", 2, kAnyInteger, integers_are<std::equal_to<>>, kGivesTruth},
    {"!=", 2, kAnyInteger, integers_are<std::not_equal_to<>>, kGivesTruth},
    {"<", 2, kAnyInteger, integers_are<std::less<>>, kGivesTruth},
    {"<=", 2, kAnyInteger, integers_are<std::less_equal<>>, kGivesTruth},
    {">", 2, kAnyInteger, integers_are<std::greater<>>, kGivesTruth},
    {">=", 2, kAnyInteger, integers_are<std::greater_equal<>>, kGivesTruth},

    {"+", 2, kAnyReal, [](In a) { return correctly_rounded(a, real_x(a) + real_y(a)); }},
    {"-", 2, kAnyReal, [](In a) { return correctly_rounded(a, real_x(a) - real_y(a)); }},
    {"-", 1, kAnyReal, [](In a) { return unrounded(a, -real_x(a)); }},
    {"*", 2, kAnyReal, [](In a) { return correctly_rounded(a, real_x(a) * real_y(a)); }},
    {"/", 2, kAnyReal, real_quotient},
    {"==", 2, kAnyReal, reals_are<std::equal_to<>>, kGivesTruth},
    {"!=", 2, kAnyReal, reals_are<std::not_equal_to<>>, kGivesTruth},
    {"<", 2, kAnyReal, reals_are<std::less<>>, kGivesTruth},
    {"<=", 2, kAnyReal, reals_are<std::less_equal<>>, kGivesTruth},
    {">", 2, kAnyReal, reals_are<std::greater<>>, kGivesTruth},
    {">=", 2, kAnyReal, reals_are<std::greater_equal<>>, kGivesTruth},
};

}  // namespace

std::span<const BuiltIn> operators() { return kOperators; }

}  // namespace clc
