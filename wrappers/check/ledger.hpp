// What the program owns, and what is still alive though the program has let it go. Not thread-safe.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <ocltst/api/call.hpp>
#include <ocltst/common/range_map.hpp>

namespace ocltst::check {

using api::Effect;
using api::Part;
using api::Type;
using api::Word;

// One call of the program's.
struct Origin {
  const api::Function* function = nullptr;
  uint64_t nth = 0;  // Among the calls of that function.
  std::shared_ptr<const std::string> step;

  std::string text() const;
};

struct Object;
using ObjectPtr = std::shared_ptr<Object>;

struct Object {
  Type type = Type::none;
  std::string_view noun;
  Word handle = 0;  // 0 until it enters the ledger.
  uint64_t number = 0;
  uint64_t order = 0;  // Among objects of all kinds.
  Origin made{};
  Origin released{};

  size_t references = 0;  // The program's.
  size_t excused = 0;     // Those of them that are no leak.
  size_t holders = 0;     // Living objects and awaited callbacks that keep it alive.
  std::vector<ObjectPtr> held{};
  ObjectPtr context{};

  // Of a kernel or a recorded launch. It does not keep them alive.
  std::map<Word, ObjectPtr> arguments{};

  // Of a command that is recorded. Its command buffer holds it, and the program has no reference.
  bool is_recorded = false;
  ObjectPtr kernel{};
  std::vector<ObjectPtr> memory{};  // That its call named.

  // Of a memory object that is shared with another API. Its sub-buffers and images have the same flag.
  std::shared_ptr<bool> acquired{};

  size_t size = 1;  // Of an allocation or a buffer.

  // Of an SVM or USM allocation.
  bool is_host_visible = false;
  bool is_bound_to_context = false;  // As USM is. Plain SVM is also memory of the host's.
  bool has_system_svm = false;       // Its context takes any address of the host's.
  bool is_freed_by_command = false;  // It stays valid until that runs.

  bool is_alive() const { return references + holders > 0; }
  std::string name() const { return std::string(noun) + '#' + std::to_string(number); }
  std::string history() const;
};

struct Mapping {
  ObjectPtr object;
  Origin made;
};

class Ledger {
 public:
  // Numbers restart, and all that exists so far is no leak.
  void begin_subtest();

  // Lists a new object, with one reference, in the place of any dead one that had its handle.
  void enter(const ObjectPtr& object, Word handle);
  void forget(const Object& object);

  // The latest object of the parameter's kind to have this handle, alive or dead. Null if there was none.
  ObjectPtr find(const api::Parameter& kind, Word handle) const;
  ObjectPtr find(Type type, Word handle) const;
  // The same for a value that may be a kernel's argument of any kind.
  ObjectPtr find_argument(Word value) const;

  // From here on, find() gives the buffer for a device address in these bytes.
  void locate(const ObjectPtr& buffer, Word address, size_t size);

  // Changes Object::references or Object::holders. An object holds others for just as long as it lives.
  static void add(Object& object, size_t Object::* count, int change);
  static void hold(Object& holder, const ObjectPtr& object);
  // The same for an object that nothing holds yet.
  static void adopt(Object& holder, const ObjectPtr& object);

  void map(const ObjectPtr& object, Word address, const Origin& origin);
  void unmap(const Object& object, Word address);
  bool is_mapped(const Object& object) const;

  // Both in the order in which the objects were made.
  std::vector<ObjectPtr> leaks() const;
  std::vector<Mapping> open_maps() const;

 private:
  std::span<const ObjectPtr> at(Word handle) const;
  std::vector<ObjectPtr> all() const;

  // Objects of different kinds may have one handle, in turn or at once.
  std::unordered_map<Word, std::vector<ObjectPtr>> handles_;
  common::RangeMap<ObjectPtr> allocations_;
  common::RangeMap<ObjectPtr> device_addresses_;
  std::multimap<std::pair<uint64_t, Word>, Mapping> maps_;
  std::map<std::string_view, uint64_t> numbers_;
  uint64_t entered_ = 0;
};

}  // namespace ocltst::check
