#include "vm/jdk/reflection/reflection.hpp"

#include <vector>

#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/parser/source_attributes.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/jdk/reflection/reflected_attributes.hpp"
#include "vm/oops/descriptor.hpp"

namespace cortado {
namespace {

// The flags that the JVMS defines, in tables 4.5-A and 4.6-A. Other bits are ignored.
constexpr int32_t field_modifiers = 0x50DF;
constexpr int32_t method_modifiers = 0x1DFF;

// Field, Method, Constructor and RecordComponent each declare their own fields, under the same
// names. Since fields are found on first use, one table serves all four; each uses those it has.
struct ReflectedClass {
  std::string_view class_name;
  JdkClass klass{class_name};
  JdkField<Object*> holder{class_name, "clazz"};
  JdkField<int32_t> slot{class_name, "slot"};
  JdkField<Object*> name{class_name, "name"};
  JdkField<Object*> type{class_name, "type"};
  JdkField<int32_t> modifiers{class_name, "modifiers"};
  JdkField<Object*> signature{class_name, "signature"};
  JdkField<Object*> annotations{class_name, "annotations"};
  JdkField<Array*> parameter_types{class_name, "parameterTypes"};
  JdkField<Array*> exception_types{class_name, "exceptionTypes"};
  JdkField<Array*> parameter_annotations{class_name, "parameterAnnotations"};
};

const ReflectedClass field_class{"java/lang/reflect/Field"};
const ReflectedClass method_class{"java/lang/reflect/Method"};
const ReflectedClass constructor_class{"java/lang/reflect/Constructor"};
const ReflectedClass component_class{"java/lang/reflect/RecordComponent"};

const JdkField<bool> field_is_trusted_final{field_class.class_name, "trustedFinal"};
const JdkField<Object*> method_return_type{method_class.class_name, "returnType"};
const JdkField<Array*> method_annotation_default{method_class.class_name, "annotationDefault"};
const JdkField<Object*> component_accessor{component_class.class_name, "accessor"};
const JdkField<Array*> component_type_annotations{component_class.class_name, "typeAnnotations"};

const ReflectedClass& class_of_executable(const Object* executable) {
  return method_class.klass.is_exactly(executable->klass()) ? method_class : constructor_class;
}

Object* load_mirror(const Member& member, std::string_view descriptor) {
  return load_type(member.holder->loader, descriptor)->mirror();
}

// The part that all four kinds share.
Object* new_reflected(const ReflectedClass& kind, const Member& member) {
  const Handle reflected = new_instance(kind.klass.initialized());
  kind.holder.set(reflected, member.holder->mirror());
  kind.signature.set(reflected, new_generic_signature(member.holder->pool, member.attributes));
  kind.annotations.set(reflected, new_attribute_bytes(member.attribute(annotations_attribute)));
  return reflected.get();
}

// A field or a record component.
Object* new_reflected_variable(const ReflectedClass& kind, const Member& variable) {
  const Handle reflected = new_reflected(kind, variable);
  kind.name.set(reflected, intern_string(variable.name->view()));
  kind.type.set(reflected, load_mirror(variable, variable.descriptor->view()));
  return reflected.get();
}

Array* new_parameter_types(const Method* method) {
  std::vector<Klass*> types;
  for_each_parameter(method->descriptor->view(), [&](std::string_view parameter) {
    types.push_back(load_type(method->holder->loader, parameter));
  });
  return new_mirror_array(types);
}

Array* new_exception_types(const Method* method) {
  const Klass* holder = method->holder;
  return new_array_from(
      jdk::klass, listed_classes(method->attribute("Exceptions")), [&](int index) {
        return load_class(holder->loader, holder->pool.class_name(index))->mirror();
      });
}

Object* new_reflected_executable(const ReflectedClass& kind, const Method* method) {
  const Handle reflected = new_reflected(kind, *method);
  kind.slot.set(reflected, static_cast<int32_t>(method - method->holder->methods.data()));
  kind.modifiers.set(reflected, method->access.bits & method_modifiers);
  kind.parameter_types.set(reflected, new_parameter_types(method));
  kind.exception_types.set(reflected, new_exception_types(method));
  kind.parameter_annotations.set(
      reflected, new_attribute_bytes(method->attribute("RuntimeVisibleParameterAnnotations")));
  return reflected.get();
}

Object* new_record_component(const Member& component) {
  const Handle reflected = new_reflected_variable(component_class, component);
  component_type_annotations.set(
      reflected, new_attribute_bytes(component.attribute(type_annotations_attribute)));
  const Symbol* descriptor =
      cohort_of(component.holder).intern(std::string("()").append(component.descriptor->view()));
  if (Method* accessor = component.holder->declared_method(component.name, descriptor)) {
    component_accessor.set(reflected, new_reflected_method(accessor));
  }
  return reflected.get();
}

const JdkClass reflected_method{"java/lang/reflect/Method"};
const JdkClass method_accessor{"jdk/internal/reflect/MethodAccessorImpl"};

}  // namespace

Object* new_reflected_method(Method* method) {
  if (method->is_constructor()) return new_reflected_executable(constructor_class, method);
  const Handle reflected = new_reflected_executable(method_class, method);
  method_class.name.set(reflected, intern_string(method->name->view()));
  method_return_type.set(reflected,
                         load_mirror(*method, result_descriptor(method->descriptor->view())));
  method_annotation_default.set(reflected,
                                new_attribute_bytes(method->attribute("AnnotationDefault")));
  return reflected.get();
}

Object* new_reflected_field(Field* field) {
  const Handle reflected = new_reflected_variable(field_class, *field);
  field_class.slot.set(reflected, static_cast<int32_t>(field - field->holder->fields.data()));
  field_class.modifiers.set(reflected, field->access.bits & field_modifiers);
  field_is_trusted_final.set(reflected, field->is_trusted_final());
  return reflected.get();
}

Array* new_record_components(Klass* klass) {
  const auto components = record_components(*klass);
  if (!components) return nullptr;
  return new_array_from(component_class.klass, *components, new_record_component);
}

Method* method_of_reflected(const Object* executable) {
  const ReflectedClass& kind = class_of_executable(executable);
  return &klass_of_mirror(kind.holder.get(executable))->methods[kind.slot.get(executable)];
}

Field* field_of_reflected(const Object* field) {
  return &klass_of_mirror(field_class.holder.get(field))->fields[field_class.slot.get(field)];
}

Array* parameter_types_of_reflected(const Object* executable) {
  return class_of_executable(executable).parameter_types.get(executable);
}

bool only_forwards_calls(const Method* method) {
  return method->is_lambda_form || method->linker != Linker::None ||
         method_accessor.is_superclass_of(method->holder) ||
         (reflected_method.is_exactly(method->holder) && method->name->view() == "invoke");
}

}  // namespace cortado
