// What the program owns, and what is still alive though the program has let it go. Not thread-safe.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <ocltst/api/call.hpp>

namespace ocltst::check {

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

  // A kernel's. It does not keep them alive.
  std::map<Word, ObjectPtr> arguments{};

  // Of a memory object that is shared with GL. Its sub-buffers and images have the same flag.
  std::shared_ptr<bool> acquired{};

  // Of an SVM allocation.
  size_t size = 1;
  bool needs_unmap = false;
  bool address_stays_valid = false;  // Once freed, it may still be passed to a command.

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

  // Changes Object::references or Object::holders. An object holds others for just as long as it lives.
  static void add(Object& object, size_t Object::* count, int change);
  static void hold(Object& holder, const ObjectPtr& object);

  void map(const ObjectPtr& object, Word address, const Origin& origin);
  void unmap(const Object& object, Word address);

  // Both in the order in which the objects were made.
  std::vector<ObjectPtr> leaks() const;
  std::vector<Mapping> open_maps() const;

 private:
  std::span<const ObjectPtr> at(Word handle) const;
  std::vector<ObjectPtr> all() const;

  // Objects of different kinds may have one handle, in turn or at once.
  std::unordered_map<Word, std::vector<ObjectPtr>> handles_;
  // In order, since an address may point into one.
  std::map<Word, ObjectPtr> allocations_;
  std::multimap<std::pair<uint64_t, Word>, Mapping> maps_;
  std::map<std::string_view, uint64_t> numbers_;
  uint64_t entered_ = 0;
};

}  // namespace ocltst::check
