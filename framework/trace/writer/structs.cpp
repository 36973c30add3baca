#include "structs.hpp"

namespace ocltst::trace {

class StructWriter {
 public:
  StructWriter(Stream& stream, char* at, size_t position) : stream_(stream), at_(at), position_(position) {}

  char* cursor() const { return at_; }

  void put_member(const api::Call& owner, size_t position, size_t depth) {
    const api::Parameter& member = owner.function.parameters[position];
    const api::Word address = owner.arguments[position];
    const size_t count = std::min(owner.length_of(position), longest_stored(member));
    ReadableMemory& memory = stream_.memory_;
    if (member.type == api::Type::structure) return put_array(member, address, count, depth);
    if (member.type == api::Type::string && !member.is_array()) return put(memory.string(address));
    if (member.type == api::Type::properties && !member.is_array()) return put(memory.property_list(address));
    const std::string_view bytes = memory.bytes(address, count * element_size(member.type));
    put(bytes);
    if (member.type != api::Type::structure_pointer) return;
    for (size_t offset = 0; offset + sizeof address <= bytes.size(); offset += sizeof address)
      put_array(member, load<api::Word>(bytes.substr(offset)), 1, depth);
  }

 private:
  void put(std::string_view bytes) {
    if (++pieces_ <= max_elements) at_ = stream_.put_data(at_, position_, bytes, false);
  }

  void put_array(const api::Parameter& member, api::Word address, size_t count, size_t depth) {
    const api::Function* row = api::row_of(member);
    if (!row || depth == max_struct_depth || pieces_ > max_elements) return put("");
    const size_t size = row->struct_size;
    const std::string_view given = stream_.memory_.bytes(address, count * size);
    // Padding holds whatever the program's stack did.
    std::string bytes(given.size() / size * size, '\0');
    for (size_t start = 0; start < bytes.size(); start += size) {
      for (const api::Parameter& field : row->parameters)
        given.copy(&bytes[start + field.offset], field.width(), start + field.offset);
    }
    put(bytes);
    for (size_t start = 0; start < bytes.size(); start += size) {
      const api::Call members = api::members_of(*row, &bytes[start]);
      for (size_t position = 0; position < row->parameters.size(); ++position) {
        if (has_stored_member(members, position)) put_member(members, position, depth + 1);
      }
    }
  }

  Stream& stream_;
  char* at_;
  size_t position_;
  size_t pieces_ = 0;
};

char* put_structs(Stream& stream, char* at, const api::Call& call, size_t position) {
  StructWriter writer(stream, at, position);
  writer.put_member(call, position, 0);
  return writer.cursor();
}

}  // namespace ocltst::trace
