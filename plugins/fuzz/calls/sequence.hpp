// What a call sequence means to do. It names no event and no wait: plan() derives those, so any of its steps
// can be taken out.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include <ocltst/generator/generator.hpp>
#include <ocltst/sdk/box.hpp>

namespace ocltst::fuzz::calls {

// Every byte that a sequence writes is below this. As it is prime, data that slips by a power of two differs.
constexpr size_t kModulus = 251;
// A device that needs more than these lacks the feature.
constexpr size_t kSubBufferAlignment = 512;
constexpr size_t kPitchAlignment = 64;  // Pixels.
constexpr size_t kHostAlignment = 4096;

// In place of an object: the host's memory, or nothing.
constexpr size_t kNone = SIZE_MAX;

enum class Type {
  kBuffer,
  kSubBuffer,
  kSvmBuffer,
  kCoarseSvm,
  kFineSvm,
  kImage1d,
  kImage1dArray,
  kImage2d,
  kImage2dArray,
  kImage3d,
  kImage1dView,
  kImage2dView,
};

struct TypeRow {
  std::string_view feature;
  cl_mem_object_type image_type = 0;
  std::string_view image_type_name;
  size_t dimensions = 1;  // An array's index is one of them.
};
std::span<const TypeRow> type_rows();
inline const TypeRow& row_of(Type type) { return type_rows()[static_cast<size_t>(type)]; }

// Unsigned integers, which every command and kernel moves exactly.
struct Format {
  cl_image_format format;
  std::string_view text;
  size_t lanes;
  size_t lane_bytes;
};
std::span<const Format> formats();

enum class HostPointer { kAbsent, kCopy, kUse, kAlloc, kAllocAndCopy };

struct Object {
  bool operator==(const Object&) const = default;

  bool is_image() const { return row_of(type).image_type != 0; }
  bool is_svm() const { return type == Type::kCoarseSvm || type == Type::kFineSvm; }
  bool is_buffer() const { return !is_image() && !is_svm(); }
  bool has_host_data() const { return host != HostPointer::kAbsent && host != HostPointer::kAlloc; }
  // The bytes of a pixel, or 1.
  size_t unit() const { return is_image() ? formats()[format].lanes * formats()[format].lane_bytes : 1; }
  size_t row_pitch() const;
  size_t bytes() const { return row_pitch() * extent[1] * extent[2]; }

  Type type = Type::kBuffer;
  Triple extent{1, 1, 1};
  size_t parent = kNone;
  size_t offset = 0;  // In the parent.
  size_t format = 0;
  HostPointer host = HostPointer::kAbsent;
  // Of the host's data: bytes off alignment for a buffer, and spare pixels and rows for an image.
  size_t padding = 0;
  uint8_t value = 0;
  // It gets the narrowest access flags that the steps allow.
  bool restricted = false;
  bool released_early = false;
};

struct Queue {
  bool operator==(const Queue&) const = default;

  bool out_of_order = false;
  bool profiling = false;
  bool released_early = false;
};

enum class Action { kWrite, kRead, kCopy, kFill, kMap, kKernel, kMigrate, kTouch, kReplay, kFlush };

// What the host does with a map, or with fine-grained SVM.
enum class HostUse { kRead, kWrite, kReadAndWrite, kReplace };
enum class Migration { kToDevice, kToHost, kDiscard };

// How a step follows the commands that it conflicts with. kQueue leaves it to an in-order queue, or else
// clFinish.
enum class Means { kQueue, kEvent, kMarker, kBarrier, kUserEvent, kHostWait };

// An origin is in pixels for an image, and else in bytes. Only rectangles and the host's side have pitches.
struct Side {
  bool operator==(const Side&) const = default;

  size_t object = kNone;
  Triple origin{};
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
};

struct Step {
  bool operator==(const Step&) const = default;

  Action action = Action::kFlush;
  // A step on one object has it in `to`, unless it is a read.
  Side to;
  Side from;
  Triple region{1, 1, 1};  // In pixels if a side is an image.
  bool rectangle = false;
  uint8_t value = 0;
  size_t pattern_size = 1;
  HostUse use = HostUse::kRead;
  Migration migration = Migration::kToDevice;

  size_t queue = 0;
  Means means = Means::kQueue;
  bool blocking = false;
  bool queried = false;   // Its event's status is checked.
  bool recorded = false;  // Neighbours that are recorded share a command buffer.
  size_t held_for = 0;    // The steps for which a user event holds it back, at most.
  size_t open_for = 0;    // The steps for which its map stays open, at most.
};

// The bytes of a root that a command may touch.
struct Access {
  bool conflicts_with(const Access& other) const {
    return root == other.root && (writes || other.writes) && begin < other.end && other.begin < end;
  }

  size_t root;
  size_t begin;
  size_t end;
  bool writes;
};

struct Sequence {
  bool operator==(const Sequence&) const = default;

  // The object that owns the bytes of a sub-buffer or a view, and where those begin in it.
  size_t root_of(size_t object) const;
  size_t base_of(size_t object) const;
  // Whether a step names it, or an object made from it.
  bool uses(size_t object) const;

  bool is_image(const Side& side) const { return side.object != kNone && objects[side.object].is_image(); }
  bool is_svm(const Side& side) const { return side.object != kNone && objects[side.object].is_svm(); }
  Triple region_in_bytes(const Step& step) const;
  // Where a side lies in its root, or in the host's array.
  BoxPlace place_of(const Side& side) const;
  // Whole objects, since two queues may not share one that either changes. A map takes the whole root.
  std::vector<Access> accesses_of(const Step& step) const;

  bool is_valid(const Object& object) const;
  bool is_valid(const Step& step) const;
  bool is_valid() const;

  std::vector<Object> objects;
  // The first is in order, and takes the command buffers of those that are not.
  std::vector<Queue> queues;
  std::vector<Step> steps;
  // Events, kernels and command buffers.
  bool releases_handles_early = false;
};

}  // namespace ocltst::fuzz::calls
