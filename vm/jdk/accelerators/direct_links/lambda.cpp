// Lambdas and method references. For `x -> x + k` as a Function<Integer, Integer>, javac has put
// the body in a method of the caller, the target, and the site is linked to this class:
//
//   final class Main$$Lambda implements Function {
//     private final int arg$1;
//     private Main$$Lambda(int k) { arg$1 = k; }
//     public Object apply(Object x) { return Main.lambda$main$0(arg$1, (Integer) x); }
//     private static Function make(int k) { return new Main$$Lambda(k); }
//   }
//
// A lambda that captures nothing is made once. It is the site's appendix, which `make` returns.
//
// There are three steps: take the site's arguments, check them, and write the class. In any step
// `expect` may give up, and the site then goes to the library's bootstrap method.
#include <algorithm>
#include <atomic>

#include "vm/base/format.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/accelerators/direct_links/call_site.hpp"
#include "vm/jdk/accelerators/direct_links/conversions.hpp"
#include "vm/jdk/invoke/member_names.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/release.hpp"

namespace cortado::direct_links {
namespace {

const JdkClass serialized_lambda{"java/lang/invoke/SerializedLambda"};

constexpr Local receiver{BasicType::Reference, 0};

// altMetafactory's flags.
enum Feature : uint8_t { Serializable = 1, Markers = 2, Bridges = 4 };

// The method that holds the body, or that a method reference names.
struct Target {
  HandleKind kind;
  Klass* named;  // the class that the reference names, which may only inherit the method
  const Method* method;
  Signature signature;  // with the receiver first, if it has one; a constructor returns its object

  bool has_receiver() const { return !method->is_static() && !method->is_constructor(); }
};

struct Lambda {
  Signature erased;  // of the interface's method: (Object)Object
  Target target;
  Signature instantiated;  // with the type arguments put in: (Integer)Integer
  std::vector<Klass*> interfaces;
  std::vector<Signature> methods;  // `erased`, and any bridges
  bool is_serializable = false;
};

// The library would get a MethodHandle here. Only the Method is needed, so none is made. It is
// resolved with the caller's rights, since the lambda must not reach what the caller cannot.
Target take_target(CallSite& site) {
  Klass* caller = site.caller;
  const int handle = site.take(ConstantTag::MethodHandle);
  const HandleKind kind = caller->pool.handle_kind(handle);
  expect(!is_field_kind(kind));
  const int reference = caller->pool.handle_member(handle);
  const NameAndType member = caller->pool.name_and_type(reference);
  Klass* named = resolve_class_at(caller, caller->pool.first_link(reference));
  expect(named->is_interface() == (caller->pool.tag(reference) == ConstantTag::InterfaceMethodref));

  const Method* method = resolve_handle_method(kind, caller, named, member);
  // These mean something else when the lambda's class calls them than when the caller does.
  expect(!is_signature_polymorphic(method));
  expect(!method->access.is_protected() || in_same_runtime_package(caller, method->holder));
  expect(kind != HandleKind::InvokeSpecial ||
         (method->holder == caller && method->access.is_private()));

  Target target{kind, named, method, load_signature(caller, member.descriptor->view())};
  std::vector<Klass*>& parameters = target.signature.parameters;
  if (target.has_receiver()) parameters.insert(parameters.begin(), named);
  if (method->is_constructor()) target.signature.result = named;
  return target;
}

// The three arguments that both metafactories begin with. Braces take them from left to right.
Lambda take_lambda(CallSite& site) {
  Lambda lambda{site.take_method_type(), take_target(site), site.take_method_type()};
  lambda.interfaces = {site.signature.result};
  lambda.methods = {lambda.erased};
  return lambda;
}

bool is_assignable(const Klass* from, const Klass* to) {
  return from == to || (!from->is_primitive() && !to->is_primitive() && from->is_subtype_of(to));
}

// The target gets the captured values first, then the arguments of the call. A captured value is
// passed on as it is. An argument may be widened, boxed or unboxed on the way.
void check_parameters(const CallSite& site, const Lambda& lambda) {
  const std::vector<Klass*>& captured = site.signature.parameters;
  const std::vector<Klass*>& passed = lambda.instantiated.parameters;
  const std::vector<Klass*>& wanted = lambda.target.signature.parameters;
  expect(captured.size() + passed.size() == wanted.size());
  for (size_t i = 0; i < wanted.size(); i++) {
    const bool is_captured = i < captured.size();
    const Klass* given = is_captured ? captured[i] : passed[i - captured.size()];
    if (i == 0 && lambda.target.has_receiver()) {
      expect(is_assignable(given, wanted[i]));
    } else {
      expect(is_captured ? given == wanted[i] : converts_safely(given, wanted[i]));
    }
  }
}

// Each case that is refused here is one that the library rejects, or treats in a special way.
// Writing a class for it would run a program that should have failed, or fail in other words.
void check(const CallSite& site, const Lambda& lambda) {
  expect(!site.has_arguments() && !site.name.starts_with('<'));
  for (const Klass* interface : lambda.interfaces) {
    expect(interface->is_interface() && !interface->attribute("PermittedSubclasses"));
    expect(lambda.is_serializable || !interface->is_subtype_of(jdk::serializable.get()));
    expect(std::ranges::count(lambda.interfaces, interface) == 1);
  }
  check_parameters(site, lambda);

  // A result that is an object may be of any class: the forwarder casts it at run time.
  const Klass* result = lambda.target.signature.result;
  const Klass* promised = lambda.instantiated.result;
  expect(promised->type == BasicType::Void || converts_safely(result, promised) ||
         !result->is_primitive());
  for (const Signature& method : lambda.methods) {
    expect(std::ranges::equal(lambda.instantiated.parameters, method.parameters, is_assignable));
    expect(is_assignable(promised, method.result));
    expect(std::ranges::count(lambda.methods, method.descriptor(), &Signature::descriptor) == 1);
  }
}

std::string class_suffix() {
  static std::atomic<int> lambdas = 0;
  return release::numbers_its_lambdas() ? format("$$Lambda${}", ++lambdas) : "$$Lambda";
}

class LambdaWriter {
 public:
  LambdaWriter(const CallSite& site, const Lambda& lambda)
      : site_(site),
        lambda_(lambda),
        captured_(site.signature.parameters),
        constructor_{captured_, primitive_klass(BasicType::Void)},
        writer_(site.caller, class_suffix()) {}

  Klass* define() {
    for (Klass* interface : lambda_.interfaces) writer_.add_interface(interface);
    for (const Klass* type : captured_) {
      fields_.push_back(writer_.add_field(format("arg${}", fields_.size() + 1), type));
    }
    write_constructor();
    for (const Signature& signature : lambda_.methods) write_forwarder(signature);
    if (lambda_.is_serializable) write_serial_form();
    if (captured_.empty()) {
      write_constant_factory();
    } else {
      write_factory();
    }
    return writer_.define();
  }

 private:
  // Stores each captured value in its field. The argument of `finish` is the deepest that the
  // operand stack gets: here the receiver, and a value that may take two slots.
  void write_constructor() {
    MethodWriter method(writer_, AccessFlags::Private, "<init>", constructor_);
    method.load(receiver);
    method.invoke(Opcode::invokespecial, jdk::object.get(), "<init>", "()V");
    for (size_t i = 0; i < fields_.size(); i++) {
      method.load(receiver);
      method.load(method.parameters[i]);
      method.emit(Opcode::putfield, fields_[i]);
    }
    method.return_a(BasicType::Void);
    method.finish(3);
  }

  void load_captured(MethodWriter& method, size_t number) {
    method.load(receiver);
    method.emit(Opcode::getfield, fields_[number]);
  }

  static void start_construction(MethodWriter& method, int class_index) {
    method.emit(Opcode::new_, class_index);
    method.emit(Opcode::dup);
  }

  static Opcode invoke_opcode(HandleKind kind) {
    if (kind == HandleKind::InvokeVirtual) return Opcode::invokevirtual;
    if (kind == HandleKind::InvokeInterface) return Opcode::invokeinterface;
    return kind == HandleKind::InvokeStatic ? Opcode::invokestatic : Opcode::invokespecial;
  }

  // The interface's method. It converts each argument twice: from the erased type to the type
  // that the program wrote, which is the cast that generics imply, and then to the target's type.
  void write_forwarder(const Signature& signature) {
    const Target& target = lambda_.target;
    MethodWriter method(writer_, AccessFlags::Public, site_.name, signature);
    if (target.method->is_constructor()) start_construction(method, writer_.klass(target.named));
    for (size_t i = 0; i < fields_.size(); i++) load_captured(method, i);
    for (size_t i = 0; i < method.parameters.size(); i++) {
      Klass* instantiated = lambda_.instantiated.parameters[i];
      method.load(method.parameters[i]);
      convert(method, signature.parameters[i], instantiated);
      convert(method, instantiated, target.signature.parameters[fields_.size() + i]);
    }
    method.invoke(invoke_opcode(target.kind), target.named, target.method->name->view(),
                  target.method->descriptor->view());
    if (signature.result->type != BasicType::Void) {
      convert(method, target.signature.result, signature.result);
    }
    method.return_a(signature.result->type);
    method.finish(target.method->argument_slots + 2);
  }

  // What is serialized is a description, from which the caller's $deserializeLambda$ starts anew.
  void write_serial_form() {
    const Target& target = lambda_.target;
    expect(target.named == target.method->holder);
    MethodWriter method(writer_, AccessFlags::Private | AccessFlags::Final, "writeReplace",
                        {{}, jdk::object.get()});
    start_construction(method, writer_.klass(serialized_lambda.get()));
    method.emit(Opcode::ldc_w, writer_.klass(site_.caller));
    method.push_string(site_.signature.result->name->view());
    method.push_string(site_.name);
    method.push_string(lambda_.erased.descriptor());
    method.push_int(static_cast<int32_t>(target.kind));
    method.push_string(target.named->name->view());
    method.push_string(target.method->name->view());
    method.push_string(target.method->descriptor->view());
    method.push_string(lambda_.instantiated.descriptor());
    push_captured_as_array(method);
    method.invoke(Opcode::invokespecial, serialized_lambda.get(), "<init>",
                  "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;I"
                  "Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;"
                  "[Ljava/lang/Object;)V");
    method.return_a(BasicType::Reference);
    method.finish(16);
  }

  void push_captured_as_array(MethodWriter& method) {
    method.push_int(static_cast<int32_t>(fields_.size()));
    method.emit(Opcode::anewarray, writer_.klass(jdk::object.get()));
    for (size_t i = 0; i < fields_.size(); i++) {
      method.emit(Opcode::dup);
      method.push_int(static_cast<int32_t>(i));
      load_captured(method, i);
      convert(method, captured_[i], jdk::object.get());
      method.emit(Opcode::aastore);
    }
  }

  // `make` is the adapter: the site calls it each time, with the values to capture.
  void write_factory() {
    const std::string descriptor = constructor_.descriptor();
    MethodWriter method(writer_, adapter_access, "make", site_.signature);
    start_construction(method, writer_.self());
    for (const Local parameter : method.parameters) method.load(parameter);
    method.emit(Opcode::invokespecial,
                writer_.member(ConstantTag::Methodref, writer_.self(), "<init>", descriptor));
    method.return_a(BasicType::Reference);
    method.finish(parameter_slots(descriptor) + 2);
  }

  // Its one parameter is the appendix, so the site allocates nothing.
  void write_constant_factory() {
    Klass* interface = site_.signature.result;
    MethodWriter method(writer_, adapter_access, "make", {{interface}, interface});
    method.load(method.parameters[0]);
    method.return_a(BasicType::Reference);
    method.finish(1);
  }

  const CallSite& site_;
  const Lambda& lambda_;
  const std::vector<Klass*>& captured_;
  Signature constructor_;
  ClassWriter writer_;
  std::vector<int> fields_;  // references in the constant pool
};

LinkedCall link(const CallSite& site, const Lambda& lambda) {
  check(site, lambda);
  Klass* klass = LambdaWriter(site, lambda).define();
  if (!site.signature.parameters.empty()) return {adapter_of(klass), nullptr};
  // The one instance is a root of the caller's class, and so lives as long as the site does.
  return {adapter_of(klass), cohort_of(site.caller).keep(new_instance(klass))};
}

}  // namespace

LinkedCall link_lambda(CallSite& site) { return link(site, take_lambda(site)); }

// For altMetafactory, which javac uses if the lambda is serializable, has further interfaces
// ("markers"), or must answer to several descriptors ("bridges"). Each list follows its length.
LinkedCall link_special_lambda(CallSite& site) {
  Lambda lambda = take_lambda(site);
  const int32_t features = site.take_int();
  const auto count_of = [&](Feature list) {
    const int32_t count = (features & list) != 0 ? site.take_int() : 0;
    expect(count >= 0);
    return count;
  };
  for (int left = count_of(Markers); left > 0; left--) {
    lambda.interfaces.push_back(site.take_class());
  }
  for (int left = count_of(Bridges); left > 0; left--) {
    lambda.methods.push_back(site.take_method_type());
  }
  lambda.is_serializable = (features & Serializable) != 0;
  Klass* serializable = jdk::serializable.get();
  const auto says_so = [&](const Klass* type) { return type->is_subtype_of(serializable); };
  if (lambda.is_serializable && std::ranges::none_of(lambda.interfaces, says_so)) {
    lambda.interfaces.push_back(serializable);
  }
  return link(site, lambda);
}

}  // namespace cortado::direct_links
