// The forms of nodes, with the members that each uses and its kids in brackets.
#pragma once

#include <span>

#include "tree.hpp"

namespace ocltst::fuzz::kernel {

// Expressions. None has an effect.
extern const Form kLiteral;      // value
extern const Form kQuery;        // text: a work-item function; id: the dimension
extern const Form kPosition;     // id: a Position
extern const Form kApply;        // function [operands]
extern const Form kConvert;      // conversion; text: "cast" or nothing [operand]
extern const Form kReinterpret;  // [operand]
extern const Form kSwizzle;      // text: a hexadecimal digit for each lane [vector]
extern const Form kCompose;      // [one scalar, or the parts of a vector]
extern const Form kChoose;       // [condition, value, value]
extern const Form kCall;         // id: the function [arguments]

// Places, pointers to them, and what fills them.
extern const Form kName;           // id: the variable. A pointer stands for what it points to.
extern const Form kMember;         // id: its number [record]
extern const Form kIndex;          // [array, index]
extern const Form kAddress;        // [place]
extern const Form kChooseAddress;  // [condition, address, address]
extern const Form kBraces;         // [the first parts of an array or a record]

// Statements. A loop's or a label's id is the target of jumps.
extern const Form kBlock;     // [statements]
extern const Form kLabelled;  // id [statements before the label]
extern const Form kDeclare;   // id: the variable [initializer]
extern const Form kAssign;    // [place, value]
extern const Form kRun;       // id: a function that gives no value [arguments]
extern const Form kIf;        // [condition, block, block]
extern const Form kSwitch;    // id [selector, cases]
extern const Form kCase;      // id: its number, or kNone for the default [statements]
extern const Form kFor;       // id; text: "down", "unroll" or nothing [start, bound, step, block]
extern const Form kWhile;     // id [start, bound, block]
extern const Form kDo;        // id [start, bound, block]
extern const Form kGotoLoop;  // id [whether to enter at the second block, bound, block, block]
extern const Form kBreak;     // id
extern const Form kContinue;  // id
extern const Form kGoto;      // id
extern const Form kReturn;    // id [value, if any]
extern const Form kEndless;   // Must not be reached.

// Statements through which items meet.
extern const Form kBarrier;          // id: Fences
extern const Form kAtomic;           // text: the operation [place, value]
extern const Form kWorkGroup;        // text: the function; id: the item to broadcast [place, value]
extern const Form kSubGroup;         // id: an index into sub_group_identities() [place, uint]
extern const Form kSubGroupAtomic;   // As kAtomic, with each sub-group's part of the result.
extern const Form kSubGroupBarrier;  // Orders nothing that the host relies on.

enum Position { kInGroup, kInLaunch, kGroupSize };
enum Fences { kLocalFence = 1, kGlobalFence = 2 };

// An expression of sub-group functions that equals its operand, whatever size and layout sub-groups have.
struct SubGroupIdentity {
  std::string_view feature;
  std::string_view subject;  // The function that it is about.
  std::string_view pattern;
};
std::span<const SubGroupIdentity> sub_group_identities();

inline bool is_call(const Node& node) { return node.is(kCall) || node.is(kRun); }
inline bool is_jump(const Node& node) {
  return node.is(kBreak) || node.is(kContinue) || node.is(kGoto) || node.is(kReturn);
}
inline bool is_store(const Node& node) { return node.is_statement() && node.form->has_target; }

Node literal_of(const Value& value);
Node number(clc::Wide value, Type type = clc::kInt);
// The value that an expression first had, or else 1.
Node constant_for(const Node& expression);
Node position(Position which);
Node applied(const clc::BuiltIn& function, std::vector<Node> operands);
Node applied(std::string_view name, std::vector<Node> operands);
// A cast for a scalar, and convert_TYPE() for a vector.
Node converted(Node operand, Type to);
Node reinterpreted(Node operand, Type to);
Node swizzled(Node vector, std::string lanes);
// With any other count and type of lanes.
Node fitted(Node operand, Type to);
// An integer of 32 bits, as a uint below `limit`.
Node reduced(Node operand, Node limit);
Node name_of(const Program& program, int variable);
Node element_of(Node array, Node index);
Node assignment(Node place, Node value);
Node block_of(std::vector<Node> statements);

// What an operator makes of an operand.
constexpr Type promoted(Type type) {
  return type.lanes == 1 && type.lane_size < 4 && !type.is_float() ? clc::kInt : type;
}

inline constexpr std::string_view kLaneDigits = "0123456789abcdef";

}  // namespace ocltst::fuzz::kernel
