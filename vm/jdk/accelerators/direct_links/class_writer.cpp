#include "vm/jdk/accelerators/direct_links/class_writer.hpp"

#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/accelerators/direct_links/call_site.hpp"
#include "vm/oops/class_versions.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/library/known_members.hpp"

namespace cortado::direct_links {
namespace {

// Loads, stores and returns come in groups of five: int, long, float, double and reference.
Opcode typed(Opcode for_int, BasicType type) {
  const size_t place = std::string_view("IJFDL").find(info(type).letter);
  return static_cast<Opcode>(static_cast<size_t>(for_int) +
                             (place == std::string_view::npos ? 0 : place));
}

}  // namespace

void ByteWriter::u2(size_t value) {
  u1(value >> 8 & UINT8_MAX);
  u1(value & UINT8_MAX);
}

void ByteWriter::u4(size_t value) {
  u2(value >> 16);
  u2(value);
}

void ByteWriter::append(const ByteWriter& other) {
  bytes.insert(bytes.end(), other.bytes.begin(), other.bytes.end());
}

ClassWriter::ClassWriter(Klass* host, std::string_view suffix)
    : host_(host),
      name_(std::string(host->name->view()).append(suffix)),
      self_(link_constant(ConstantTag::Class, utf8(name_))),
      super_(klass(jdk::object.get())) {}

int ClassWriter::start_constant(ConstantTag tag) {
  expect(pool_.count < UINT16_MAX - 1);
  pool_.u1(static_cast<unsigned>(tag));
  return pool_.count++;
}

int ClassWriter::link_constant(ConstantTag tag, int target) {
  const int index = start_constant(tag);
  pool_.u2(target);
  return index;
}

int ClassWriter::utf8(std::string_view text) {
  expect(text.size() <= UINT16_MAX);
  const int index = start_constant(ConstantTag::Utf8);
  pool_.u2(text.size());
  pool_.bytes.insert(pool_.bytes.end(), text.begin(), text.end());
  return index;
}

int ClassWriter::string(std::string_view text) {
  return link_constant(ConstantTag::String, utf8(text));
}

int ClassWriter::integer(int32_t value) {
  const int index = start_constant(ConstantTag::Integer);
  pool_.u4(static_cast<uint32_t>(value));
  return index;
}

int ClassWriter::long_integer(int64_t value) {
  const int index = start_constant(ConstantTag::Long);
  pool_.u4(static_cast<uint64_t>(value) >> 32);
  pool_.u4(static_cast<uint32_t>(value));
  pool_.count++;  // a long takes two entries
  return index;
}

int ClassWriter::klass(Klass* type) {
  for (const auto& [index, known] : resolved_classes_) {
    if (known == type) return index;
  }
  const int index = link_constant(ConstantTag::Class, utf8(type->name->view()));
  resolved_classes_.emplace_back(index, type);
  return index;
}

int ClassWriter::member(ConstantTag tag, int holder, std::string_view name,
                        std::string_view descriptor) {
  const int descriptor_index = utf8(descriptor);
  const int name_and_type = link_constant(ConstantTag::NameAndType, utf8(name));
  pool_.u2(descriptor_index);
  const int index = link_constant(tag, holder);
  pool_.u2(name_and_type);
  return index;
}

void ClassWriter::add_interface(Klass* interface) {
  interfaces_.count++;
  interfaces_.u2(klass(interface));
}

int ClassWriter::add_field(std::string_view name, const Klass* type) {
  fields_.count++;
  fields_.u2(AccessFlags::Private | AccessFlags::Final);
  fields_.u2(utf8(name));
  fields_.u2(utf8(type->descriptor()));
  fields_.u2(0);  // attributes
  return member(ConstantTag::Fieldref, self_, name, type->descriptor());
}

Klass* ClassWriter::define() {
  constexpr uint32_t magic = 0xcafebabe;
  ByteWriter file;
  const auto write = [&](const Table& table) {
    file.u2(table.count);
    file.append(table);
  };
  file.u4(magic);
  file.u4(class_version::java_17);
  write(pool_);
  file.u2(AccessFlags::Final | AccessFlags::Super | AccessFlags::Synthetic);
  file.u2(self_);
  file.u2(super_);
  write(interfaces_);
  write(fields_);
  write(methods_);
  file.u2(0);  // attributes

  const std::string source = host_->external_name();
  Klass* nest_host = nest_host_of(host_);
  Klass* defined =
      define_class({.class_file = file.bytes,
                    .loader = host_->loader,
                    .source = source,
                    .protection_domain = jdk::class_protection_domain.get(host_->mirror()),
                    .is_hidden = true,
                    .nest_host = nest_host});
  defined->is_synthesized = true;
  for (const auto& [index, type] : resolved_classes_) {
    defined->pool.resolved[index] = narrow_pointer(type);
  }
  initialize_class(defined);
  return defined;
}

MethodWriter::MethodWriter(ClassWriter& owner, unsigned access, std::string_view name,
                           const Signature& signature)
    : holder(owner) {
  header_.u2(access);
  header_.u2(holder.utf8(name));
  header_.u2(holder.utf8(signature.descriptor()));
  if ((access & AccessFlags::Static) == 0) new_local(BasicType::Reference);
  for (const Klass* type : signature.parameters) parameters.push_back(new_local(type->type));
}

Local MethodWriter::new_local(BasicType type) {
  const Local local{type, local_slots_};
  local_slots_ += info(type).slots;
  expect(local_slots_ <= UINT8_MAX);
  return local;
}

void MethodWriter::access_local(Opcode for_int, Local local) {
  emit(typed(for_int, local.type));
  code_.u1(local.index);
}

Local MethodWriter::store(BasicType type) {
  const Local local = new_local(type);
  access_local(Opcode::istore, local);
  return local;
}

void MethodWriter::emit(Opcode opcode, int pool_index) {
  emit(opcode);
  code_.u2(pool_index);
}

void MethodWriter::invoke(Opcode opcode, Klass* named, std::string_view name,
                          std::string_view descriptor) {
  const ConstantTag tag =
      named->is_interface() ? ConstantTag::InterfaceMethodref : ConstantTag::Methodref;
  emit(opcode, holder.member(tag, holder.klass(named), name, descriptor));
  if (opcode == Opcode::invokeinterface) {
    code_.u1(1 + parameter_slots(descriptor));
    code_.u1(0);
  }
}

void MethodWriter::return_a(BasicType type) {
  emit(type == BasicType::Void ? Opcode::return_ : typed(Opcode::ireturn, type));
}

int MethodWriter::branch(Opcode opcode) {
  const int bci = static_cast<int>(code_.bytes.size());
  emit(opcode, 0);
  return bci;
}

void MethodWriter::land(int branch_bci) {
  const size_t distance = code_.bytes.size() - branch_bci;
  code_.bytes[branch_bci + 1] = distance >> 8;
  code_.bytes[branch_bci + 2] = distance;
}

void MethodWriter::finish(int max_stack) {
  expect(code_.bytes.size() <= INT16_MAX);
  ByteWriter attribute;
  attribute.u2(max_stack);
  attribute.u2(local_slots_);
  attribute.u4(code_.bytes.size());
  attribute.append(code_);
  attribute.u2(0);  // exception handlers
  attribute.u2(0);  // attributes of its own

  ClassWriter::Table& methods = holder.methods_;
  methods.count++;
  methods.append(header_);
  methods.u2(1);  // attributes
  methods.u2(holder.utf8("Code"));
  methods.u4(attribute.bytes.size());
  methods.append(attribute);
}

}  // namespace cortado::direct_links
