#include "vm/classfile/format_checks.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "vm/base/utf8.hpp"
#include "vm/oops/descriptor.hpp"

namespace cortado {
namespace {

using Tag = ConstantTag;

std::string_view checked_text(const ConstantPool& pool, int index) {
  return pool.text(check_tag(pool, index, Tag::Utf8));
}

void check_member_name(std::string_view name, bool is_method) {
  if (is_method && (name == "<init>" || name == "<clinit>")) return;
  if (name.empty() || name.find_first_of(is_method ? ".;[/<>" : ".;[/") != std::string_view::npos) {
    malformed("Illegal {} name \"{}\"", is_method ? "method" : "field", name);
  }
}

void check_signature(std::string_view name, std::string_view descriptor, bool is_method) {
  check_member_name(name, is_method);
  const bool is_valid = is_method ? is_method_descriptor(descriptor) &&
                                        (!name.starts_with('<') || descriptor.ends_with(")V"))
                                  : is_field_descriptor(descriptor);
  if (!is_valid) {
    malformed(R"({} "{}" has illegal signature "{}")", is_method ? "Method" : "Field", name,
              descriptor);
  }
}

void check_name_and_type(const ConstantPool& pool, int index, bool is_method) {
  check_tag(pool, index, Tag::NameAndType);
  check_signature(checked_text(pool, pool.first_link(index)),
                  checked_text(pool, pool.second_link(index)), is_method);
}

void check_method_handle(const ConstantPool& pool, int index) {
  const HandleKind kind = pool.handle_kind(index);
  const Tag member = pool.tag(pool.handle_member(index));
  const bool is_valid = kind >= HandleKind::InvokeVirtual
                            ? member == Tag::Methodref || member == Tag::InterfaceMethodref
                            : member == Tag::Fieldref;
  if (!is_valid || kind < HandleKind::GetField || kind > HandleKind::InvokeInterface) {
    malformed("Bad method handle kind at constant pool index {}", index);
  }
}

void check_constant(const ConstantPool& pool, int index) {
  switch (const Tag tag = pool.tag(index)) {
    case Tag::Utf8:
      if (!is_modified_utf8(pool.text(index))) malformed("Illegal UTF8 string in constant pool");
      break;
    case Tag::Class: {
      const std::string_view name = checked_text(pool, pool.first_link(index));
      if (name.starts_with('[') ? !is_field_descriptor(name) : !is_class_name(name)) {
        malformed("Illegal class name \"{}\"", name);
      }
      break;
    }
    case Tag::String: checked_text(pool, pool.first_link(index)); break;
    case Tag::MethodType:
      check_signature("type", checked_text(pool, pool.first_link(index)), true);
      break;
    case Tag::NameAndType:
      checked_text(pool, pool.first_link(index));
      checked_text(pool, pool.second_link(index));
      break;
    case Tag::Fieldref:
    case Tag::Methodref:
    case Tag::InterfaceMethodref:
      check_tag(pool, pool.first_link(index), Tag::Class);
      check_name_and_type(pool, pool.second_link(index), tag != Tag::Fieldref);
      break;
    case Tag::Dynamic:
    case Tag::InvokeDynamic:
      check_name_and_type(pool, pool.second_link(index), tag == Tag::InvokeDynamic);
      break;
    case Tag::MethodHandle: check_method_handle(pool, index); break;
    default: break;
  }
}

// The attributes that are plain tables. In a row, U is a Utf8 entry, C a Class and N a NameAndType;
// in lower case the index may also be 0. A dot is any two bytes.
struct AttributeShape {
  std::string_view name;
  int count_size;  // the bytes of its row count; 0 if it is a single row
  std::string_view row;
};

constexpr AttributeShape attribute_shapes[] = {
    {"ConstantValue", 0, "."},     {"EnclosingMethod", 0, "Cn"},
    {"Exceptions", 2, "C"},        {"InnerClasses", 2, "Ccu."},
    {"LineNumberTable", 2, ".."},  {"LocalVariableTable", 2, "..UU."},
    {"MethodParameters", 1, ".."}, {"NestHost", 0, "C"},
    {"NestMembers", 2, "C"},       {"PermittedSubclasses", 2, "C"},
    {"Signature", 0, "U"},         {"SourceFile", 0, "U"},
};

void check_row(const ConstantPool& pool, ClassFileReader& in, std::string_view row) {
  for (const char column : row) {
    const int index = in.u2();
    if (column == 'U' || (column == 'u' && index != 0)) check_tag(pool, index, Tag::Utf8);
    if (column == 'C' || (column == 'c' && index != 0)) check_tag(pool, index, Tag::Class);
    if (column == 'n' && index != 0) check_tag(pool, index, Tag::NameAndType);
  }
}

void check_code(const ConstantPool& pool, ClassFileReader& in) {
  in.take(4);  // max_stack and max_locals
  const uint32_t length = in.u4();
  if (length == 0 || length > UINT16_MAX) malformed("Invalid method Code length {}", length);
  in.take(length);
  for (int left = in.u2(); left > 0; left--) {
    const uint32_t start = in.u2();
    const uint32_t end = in.u2();
    if (start >= end || end > length) malformed("Illegal exception table range");
    if (in.u2() >= length) malformed("Illegal exception table handler");
    check_row(pool, in, "c");
  }
}

void check_bootstrap_methods(const ConstantPool& pool, ClassFileReader& in) {
  for (int left = in.u2(); left > 0; left--) {
    check_tag(pool, in.u2(), Tag::MethodHandle);
    for (int arguments = in.u2(); arguments > 0; arguments--) {
      const int index = in.u2();
      const Tag tag = pool.tag(index);
      const bool is_loadable = (tag >= Tag::Integer && tag <= Tag::String) ||
                               (tag >= Tag::MethodHandle && tag <= Tag::Dynamic);
      if (!is_loadable) malformed("Bootstrap argument {} has a bad constant type", index);
    }
  }
}

// Calls `check` with the name and a reader of each attribute. It returns whether it read it all.
template <typename Check>
void check_each_attribute(const ConstantPool& pool, Attributes attributes, Check check) {
  const uint8_t* next = attributes.table + 2;
  for (int left = read_u2(attributes.table); left > 0; left--) {
    const std::string_view name = checked_text(pool, read_u2(next));
    const Bytes content(next + 6, read_u4(next + 2));
    ClassFileReader in(content);
    if (check(name, in) && !in.at_end()) malformed("Wrong {} attribute length", name);
    next = content.data() + content.size();
  }
}

bool check_table(const ConstantPool& pool, std::string_view name, ClassFileReader& in) {
  const auto* shape = std::ranges::find(attribute_shapes, name, &AttributeShape::name);
  if (shape == std::end(attribute_shapes)) return false;
  int rows = 1;
  if (shape->count_size > 0) rows = shape->count_size == 1 ? in.u1() : in.u2();
  for (; rows > 0; rows--) check_row(pool, in, shape->row);
  return true;
}

void check_attributes(const ConstantPool& pool, Attributes attributes) {
  check_each_attribute(pool, attributes, [&](std::string_view name, ClassFileReader& in) {
    return check_table(pool, name, in);
  });
}

void check_record(const ConstantPool& pool, ClassFileReader& in) {
  for (int left = in.u2(); left > 0; left--) {
    const std::string_view name = checked_text(pool, in.u2());
    check_signature(name, checked_text(pool, in.u2()), false);
    check_attributes(pool, in.attributes());
  }
}

Tag constant_value_tag(std::string_view descriptor) {
  switch (type_of(descriptor)) {
    case BasicType::Long: return Tag::Long;
    case BasicType::Float: return Tag::Float;
    case BasicType::Double: return Tag::Double;
    case BasicType::Reference:
      return descriptor == "Ljava/lang/String;" ? Tag::String : Tag::Invalid;
    default: return Tag::Integer;
  }
}

bool has_one_visibility(AccessFlags access) {
  constexpr unsigned visibilities =
      AccessFlags::Public | AccessFlags::Private | AccessFlags::Protected;
  return std::popcount(access.bits & visibilities) <= 1;
}

template <typename T>
void check_no_duplicates(std::span<T> members, std::string_view kind) {
  std::vector<std::pair<const Symbol*, const Symbol*>> keys;
  for (const Member& member : members) keys.emplace_back(member.name, member.descriptor);
  std::ranges::sort(keys);
  const auto twin = std::ranges::adjacent_find(keys);
  if (twin == keys.end()) return;
  malformed(R"(Duplicate {} name "{}" with signature "{}")", kind, twin->first->view(),
            twin->second->view());
}

void check_bootstrap_indexes(const Klass& klass) {
  const auto table = klass.attribute("BootstrapMethods");
  const int count = table ? read_u2(table->data()) : 0;
  for (int index = 1; index < klass.pool.size(); index++) {
    const Tag tag = klass.pool.tag(index);
    if ((tag == Tag::Dynamic || tag == Tag::InvokeDynamic) &&
        klass.pool.first_link(index) >= count) {
      malformed("Missing bootstrap method for constant pool index {}", index);
    }
  }
}

}  // namespace

void check_constant_pool(const ConstantPool& pool) {
  for (int index = 1; index < pool.size(); index++) check_constant(pool, index);
}

void check_field_format(const Field& field) {
  const ConstantPool& pool = field.holder->pool;
  check_signature(field.name->view(), field.descriptor->view(), false);
  const AccessFlags access = field.access;
  if (!has_one_visibility(access) || (access.is_final() && access.is_volatile()) ||
      (field.holder->is_interface() &&
       !(access.is_public() && access.is_static() && access.is_final()))) {
    malformed("Illegal field modifiers 0x{:X}", access.bits);
  }
  check_attributes(pool, field.attributes);
  const auto value = field.attribute("ConstantValue");
  if (!value || !field.is_static()) return;
  const Tag tag = pool.tag(read_u2(value->data()));
  if (tag == Tag::Invalid || tag != constant_value_tag(field.descriptor->view())) {
    malformed("Inconsistent constant value type");
  }
}

void check_method_format(const Method& method) {
  const ConstantPool& pool = method.holder->pool;
  check_signature(method.name->view(), method.descriptor->view(), true);
  const AccessFlags access = method.access;
  constexpr unsigned needs_a_body =
      AccessFlags::Private | AccessFlags::Static | AccessFlags::Final | AccessFlags::Native;
  if (!has_one_visibility(access) || (access.is_abstract() && access.has(needs_a_body)) ||
      (method.is_constructor() && (access.is_static() || method.holder->is_interface()))) {
    malformed("Method {} has illegal modifiers 0x{:X}", method.name->view(), access.bits);
  }
  int bodies = 0;
  check_each_attribute(pool, method.attributes, [&](std::string_view name, ClassFileReader& in) {
    if (name != "Code") return check_table(pool, name, in);
    bodies++;
    check_code(pool, in);
    check_attributes(pool, in.attributes());
    return true;
  });
  if (access.is_abstract() || access.is_native()) {
    if (bodies > 0) malformed("Code attribute in native or abstract methods");
  } else if (bodies != 1) {
    malformed("{} Code attribute in method that is not native or abstract",
              bodies == 0 ? "Absent" : "Multiple");
  }
}

void check_class_format(const Klass& klass) {
  const ConstantPool& pool = klass.pool;
  if (klass.access.is_final() && (klass.is_interface() || klass.access.is_abstract())) {
    malformed("Illegal class modifiers 0x{:X}", klass.access.bits);
  }
  check_no_duplicates(klass.fields, "field");
  check_no_duplicates(klass.methods, "method");
  check_each_attribute(pool, klass.attributes, [&](std::string_view name, ClassFileReader& in) {
    if (name == "BootstrapMethods") {
      check_bootstrap_methods(pool, in);
    } else if (name == "Record") {
      check_record(pool, in);
    } else {
      return check_table(pool, name, in);
    }
    return true;
  });
  check_bootstrap_indexes(klass);
}

}  // namespace cortado
