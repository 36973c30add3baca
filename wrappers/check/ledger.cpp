#include "ledger.hpp"

#include <algorithm>

namespace ocltst::check {
namespace {

bool is_of_kind(const Object& object, Type type, std::string_view noun) {
  return object.type == type && (type != Type::handle || object.noun == noun);
}

}  // namespace

std::string Origin::text() const {
  return "call " + std::to_string(nth) + " of " + function->name + (step ? " " + *step : "");
}

std::string Object::history() const {
  return "made by " + made.text() + (released.function ? " and released by " + released.text() : "");
}

void Ledger::begin_subtest() {
  static const auto* const earlier =
      new std::shared_ptr(std::make_shared<std::string>("before this sub-test"));
  for (const ObjectPtr& object : all()) {
    object->excused = object->references;
    object->made.step = object->released.step = *earlier;
  }
  maps_.clear();
  numbers_.clear();
}

void Ledger::enter(const ObjectPtr& object, Word handle) {
  object->handle = handle;
  object->number = ++numbers_[object->noun];
  object->order = ++entered_;
  add(*object, &Object::references, 1);
  if (object->type != Type::svm) {
    forget(*object);
    handles_[handle].push_back(object);
    return;
  }
  allocations_.assign(handle, object->size, object);
}

// Two devices may give the same address to different buffers, and then it names neither.
void Ledger::locate(const ObjectPtr& buffer, Word address, size_t size) {
  const auto* known = device_addresses_.find(address, size);
  if (!known || !known->value->is_alive() || (known->value == buffer && known->size < size)) {
    device_addresses_.assign(address, size, buffer);
  } else if (known->value != buffer) {
    device_addresses_.erase(known->start);
  }
}

void Ledger::forget(const Object& object) {
  if (object.type == Type::svm) {
    allocations_.erase(object.handle);
  } else {
    std::erase_if(handles_[object.handle], [type = object.type, noun = object.noun](const ObjectPtr& other) {
      return is_of_kind(*other, type, noun);
    });
  }
}

std::span<const ObjectPtr> Ledger::at(Word handle) const {
  const auto found = handles_.find(handle);
  if (found == handles_.end()) return {};
  return found->second;
}

ObjectPtr Ledger::find(const api::Parameter& kind, Word handle) const {
  if (kind.type != Type::handle) return find(kind.type, handle);
  for (const ObjectPtr& object : at(handle)) {
    if (is_of_kind(*object, kind.type, kind.group.empty() ? "handle" : std::string_view(kind.group)))
      return object;
  }
  return nullptr;
}

ObjectPtr Ledger::find(Type type, Word handle) const {
  if (type == Type::svm || type == Type::device_address) {
    const auto* range = (type == Type::svm ? allocations_ : device_addresses_).find(handle);
    return range ? range->value : nullptr;
  }
  for (const ObjectPtr& object : at(handle)) {
    if (object->type == type) return object;
  }
  return nullptr;
}

ObjectPtr Ledger::find_argument(Word value) const {
  ObjectPtr best;
  for (const ObjectPtr& object : at(value)) {
    const bool fits =
        object->type == Type::mem || object->type == Type::sampler || object->type == Type::queue;
    if (object->references > 0) return fits ? object : nullptr;
    if (fits) best = object;
  }
  return best;
}

void Ledger::add(Object& object, size_t Object::* count, int change) {
  const bool was_alive = object.is_alive();
  object.*count += change;
  if (object.is_alive() == was_alive) return;
  for (const ObjectPtr& held : object.held) add(*held, &Object::holders, was_alive ? -1 : 1);
}

void Ledger::hold(Object& holder, const ObjectPtr& object) {
  if (!object || object.get() == &holder || std::ranges::count(holder.held, object) > 0) return;
  adopt(holder, object);
}

void Ledger::adopt(Object& holder, const ObjectPtr& object) {
  holder.held.push_back(object);
  if (holder.is_alive()) add(*object, &Object::holders, 1);
}

void Ledger::map(const ObjectPtr& object, Word address, const Origin& origin) {
  maps_.emplace(std::pair(object->order, address), Mapping{object, origin});
}

void Ledger::unmap(const Object& object, Word address) {
  if (const auto found = maps_.find({object.order, address}); found != maps_.end()) maps_.erase(found);
}

bool Ledger::is_mapped(const Object& object) const {
  const auto first = maps_.lower_bound({object.order, 0});
  return first != maps_.end() && first->first.first == object.order;
}

std::vector<ObjectPtr> Ledger::all() const {
  std::vector<ObjectPtr> objects;
  for (const auto& [handle, listed] : handles_) objects.insert(objects.end(), listed.begin(), listed.end());
  for (const auto& range : allocations_.all()) objects.push_back(range.value);
  return objects;
}

std::vector<ObjectPtr> Ledger::leaks() const {
  auto objects = all();
  std::erase_if(objects, [](const ObjectPtr& object) { return object->references <= object->excused; });
  std::ranges::sort(objects, {}, &Object::order);
  return objects;
}

std::vector<Mapping> Ledger::open_maps() const {
  std::vector<Mapping> open;
  open.reserve(maps_.size());
  for (const auto& [key, mapping] : maps_) open.push_back(mapping);
  return open;
}

}  // namespace ocltst::check
