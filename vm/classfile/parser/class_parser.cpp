#include "vm/classfile/parser/class_parser.hpp"

#include <algorithm>

#include "vm/classfile/parser/format_checks.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/roots/cohort.hpp"

namespace cortado {
namespace {

ClassVersion read_header(ClassFileReader& in) {
  constexpr uint32_t class_file_magic = 0xcafebabe;
  const uint32_t magic = in.u4();
  if (magic != class_file_magic) malformed("Incompatible magic value {}", magic);
  return {in.u2(), in.u2()};
}

// Entries differ in length, so the n-th can be found only by walking over all those before it. We
// walk once and note where each starts. Nothing is copied: an entry is decoded when it is used.
void scan_constant_pool(ClassFileReader& in, const ConstantPool& pool) {
  for (int index = 1; index < pool.size(); index++) {
    pool.offsets[index] = in.position() - pool.class_file;
    const uint8_t tag = in.u1();
    switch (static_cast<ConstantTag>(tag)) {
      case ConstantTag::Utf8: in.take(in.u2()); break;
      case ConstantTag::Class:
      case ConstantTag::String:
      case ConstantTag::MethodType: in.take(2); break;
      case ConstantTag::MethodHandle: in.take(3); break;
      case ConstantTag::Integer:
      case ConstantTag::Float:
      case ConstantTag::Fieldref:
      case ConstantTag::Methodref:
      case ConstantTag::InterfaceMethodref:
      case ConstantTag::NameAndType:
      case ConstantTag::Dynamic:
      case ConstantTag::InvokeDynamic: in.take(4); break;
      case ConstantTag::Long:
      case ConstantTag::Double:
        in.take(8);
        index++;  // these take two indexes
        break;
      default: malformed("Unknown constant tag {}", tag);
    }
  }
}

// Fills in one Klass. Every read goes through `in_`, which throws ClassFormatError at the end of
// the file, so a wrong count or length cannot lead outside it.
class ClassParser {
 public:
  ClassParser(Bytes class_file, MetadataArena& arena, const ParseOptions& options)
      : in_(class_file),
        arena_(arena),
        options_(options),
        klass_(*arena.make<Klass>()),
        checks_(klass_) {
    klass_.pool.class_file = class_file.data();
    klass_.mortal_cohort = options.mortal_cohort;
    if (options.mortal_cohort != nullptr)
      klass_.pool.held_symbols = &options.mortal_cohort->held_symbols();
  }

  // The parts of a class file, in the order of JVMS 4.1. The JDK's own classes are trusted, and
  // skip the format checks, which saves time at every start.
  ParsedClass parse() {
    const ClassVersion version = read_header(in_);
    klass_.major_version = version.major;
    klass_.minor_version = version.minor;
    read_constant_pool();
    ParsedClass parsed = read_names();
    read_fields();
    read_methods();
    klass_.attributes = in_.attributes();
    if (!in_.at_end()) malformed("Extra bytes at the end of class file {}", klass_.name->view());
    if (!options_.is_trusted) checks_.check_class();
    constexpr uint16_t class_flags = 0x7631;  // JVMS table 4.1-B; other bits are to be ignored
    klass_.access.bits &= class_flags;
    klass_.access.add_implied_bits();
    return parsed;
  }

 private:
  void read_constant_pool() {
    const size_t size = in_.u2();
    klass_.pool.offsets = arena_.make_array<uint32_t>(size);
    // One word for each entry, to remember what it resolved to. 0 means "not yet".
    klass_.pool.resolved = arena_.make_array<std::atomic<uint32_t>>(size);
    scan_constant_pool(in_, klass_.pool);
    if (!options_.is_trusted) checks_.check_constant_pool();
  }

  // Only the names of the supertypes are read. Loading them may run Java code, so it is left to the
  // caller.
  ParsedClass read_names() {
    klass_.access = {in_.u2()};
    klass_.this_class_index = in_.u2();
    klass_.name = class_name(klass_.this_class_index);
    const int super_index = in_.u2();
    const bool is_root = super_index == 0 && klass_.name->view() == "java/lang/Object";
    ParsedClass parsed{&klass_, is_root ? nullptr : class_name(super_index)};
    for (int left = in_.u2(); left > 0; left--)
      parsed.interface_names.push_back(class_name(in_.u2()));
    if (!options_.is_trusted) check_distinct(parsed.interface_names);
    return parsed;
  }

  static void check_distinct(std::vector<const Symbol*> interface_names) {
    // Equal names are one Symbol, so sorting the addresses brings twins together.
    std::ranges::sort(interface_names);
    const auto twin = std::ranges::adjacent_find(interface_names);
    if (twin != interface_names.end())
      malformed("Duplicate interface name \"{}\"", (*twin)->view());
  }

  // An index comes from the file, so check_tag makes sure that the entry exists and is of this
  // kind.
  const Symbol* class_name(int index) const {
    const Symbol* name = klass_.pool.class_name(check_tag(klass_.pool, index, ConstantTag::Class));
    if (name->view().starts_with('[')) malformed("Bad class name \"{}\"", name->view());
    return name;
  }

  const Symbol* read_symbol() {
    return klass_.pool.symbol(check_tag(klass_.pool, in_.u2(), ConstantTag::Utf8));
  }

  // Fields and methods begin alike. Their attributes stay in the file until somebody asks.
  void read_member(Member& member) {
    member.holder = &klass_;
    member.access = {in_.u2()};
    member.name = read_symbol();
    member.descriptor = read_symbol();
    member.attributes = in_.attributes();
  }

  // A few classes of the JDK get extra fields that only the VM sees. They come after the declared
  // ones. Offsets are given out later, when the superclass's size is known.
  void read_fields() {
    std::vector<jdk::InjectedField> injected;
    for (const jdk::InjectedField& field : jdk::injected_fields) {
      if (options_.is_boot_class && field.holder == klass_.name->view()) injected.push_back(field);
    }
    const size_t declared = in_.u2();
    klass_.fields = arena_.make_array<Field>(declared + injected.size());
    for (size_t i = 0; i < klass_.fields.size(); i++) {
      Field& field = klass_.fields[i];
      if (i < declared) {
        read_member(field);
        if (!options_.is_trusted) checks_.check_field(field);
      } else {
        field = {{&klass_, intern(injected[i - declared].name),
                  intern(injected[i - declared].descriptor)}};
        field.is_injected = true;
      }
      field.type = type_of(field.descriptor->view());
    }
  }

  void read_methods() {
    klass_.methods = arena_.make_array<Method>(in_.u2());
    for (Method& method : klass_.methods) {
      read_member(method);
      if (!options_.is_trusted) checks_.check_method(method);
      // JVMS 4.6 says to ignore the other flags of <clinit>.
      if (method.is_class_initializer()) method.access = {AccessFlags::Static};
      read_signature(method);
      method.attributes.for_each(klass_.pool, [&](std::string_view name, Bytes content) {
        if (name == "Code") {
          read_code(method, content);
        } else if (options_.has_vm_annotations && name == "RuntimeVisibleAnnotations") {
          read_vm_annotations(method, content);
        }
      });
      // Such an interface has code that a class inherits, so it is initialized with that class.
      if (klass_.is_interface() &&
          !method.access.has(AccessFlags::Abstract | AccessFlags::Static)) {
        klass_.has_default_methods = true;
      }
    }
  }

  // Every call needs the number of argument slots, so it is worked out once. A long or a double
  // takes two.
  static void read_signature(Method& method) {
    int slots = method.is_static() ? 0 : 1;
    const std::string_view result =
        for_each_parameter(method.descriptor->view(),
                           [&](std::string_view type) { slots += info(type_of(type)).slots; });
    if (slots > UINT8_MAX) malformed("Too many arguments in method signature");
    method.argument_slots = method.max_locals = slots;
    method.result_type = type_of(result);
  }

  // The bytecode is not looked at here. That is the verifier's job, when the class is linked.
  void read_code(Method& method, Bytes attribute) const {
    ClassFileReader in(attribute);
    method.max_stack = in.u2();
    method.max_locals = in.u2();
    method.code = in.take(in.u4());
    if (method.max_locals < method.argument_slots) malformed("Arguments can't fit into locals");
  }

  // With these annotations the JDK gives orders to the VM. Other classes may not use them.
  void read_vm_annotations(Method& method, Bytes attribute) const {
    ClassFileReader in(attribute);
    for (int left = in.u2(); left > 0; left--) {
      const std::string_view type =
          klass_.pool.text(check_tag(klass_.pool, in.u2(), ConstantTag::Utf8));
      method.is_caller_sensitive |= type == "Ljdk/internal/reflect/CallerSensitive;";
      method.is_hidden |= type == "Ljdk/internal/vm/annotation/Hidden;";
      method.is_lambda_form |= type == "Ljava/lang/invoke/LambdaForm$Compiled;";
      method.is_force_inline |= type == "Ljdk/internal/vm/annotation/ForceInline;";
      method.is_dont_inline |= type == "Ljdk/internal/vm/annotation/DontInline;";
      skip_annotation_elements(in);
    }
  }

  // An annotation does not say how long it is, so the only way to the next one is through it (JVMS
  // 4.7.16).
  static void skip_annotation_elements(ClassFileReader& in, int depth = 0) {
    for (int left = in.u2(); left > 0; left--) {
      in.u2();
      skip_element_value(in, depth);
    }
  }

  static void skip_element_value(ClassFileReader& in, int depth) {
    constexpr int deepest = 256;  // the file must not decide how much stack this takes
    if (depth > deepest) malformed("Annotations are nested more than {} deep", deepest);
    const uint8_t tag = in.u1();
    const int first = in.u2();
    if (tag == 'e') in.u2();
    if (tag == '@') skip_annotation_elements(in, depth + 1);
    for (int i = 0; tag == '[' && i < first; i++) skip_element_value(in, depth + 1);
  }

  ClassFileReader in_;
  MetadataArena& arena_;
  const ParseOptions& options_;
  Klass& klass_;
  const FormatChecks checks_;
};

}  // namespace

ClassVersion class_version_in(Bytes class_file) {
  ClassFileReader in(class_file);
  return read_header(in);
}

std::string class_name_in(Bytes class_file) {
  ClassFileReader in(class_file);
  read_header(in);
  std::vector<uint32_t> offsets(in.u2());
  const ConstantPool pool{class_file.data(), offsets};
  scan_constant_pool(in, pool);
  in.u2();
  const int this_class = check_tag(pool, in.u2(), ConstantTag::Class);
  return std::string(pool.text(check_tag(pool, pool.first_link(this_class), ConstantTag::Utf8)));
}

ParsedClass parse_class(Bytes class_file, MetadataArena& arena, const ParseOptions& options) {
  return ClassParser(class_file, arena, options).parse();
}

}  // namespace cortado
