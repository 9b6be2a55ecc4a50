// The native half of JniData.java.
#include <jni.h>
#include <stdio.h>

#define INCREMENT(Type, name, descriptor)                                                       \
  do {                                                                                          \
    jfieldID field = (*env)->GetFieldID(env, cls, name, descriptor);                            \
    (*env)->Set##Type##Field(env, self, field, (*env)->Get##Type##Field(env, self, field) + 1); \
  } while (0)

JNIEXPORT void Java_JniData_incrementFields(JNIEnv* env, jobject self) {
  jclass cls = (*env)->GetObjectClass(env, self);
  INCREMENT(Boolean, "z", "Z");
  INCREMENT(Byte, "b", "B");
  INCREMENT(Char, "c", "C");
  INCREMENT(Short, "s", "S");
  INCREMENT(Int, "i", "I");
  INCREMENT(Long, "j", "J");
  INCREMENT(Float, "f", "F");
  INCREMENT(Double, "d", "D");

  jfieldID total = (*env)->GetStaticFieldID(env, cls, "total", "J");
  (*env)->SetStaticLongField(env, cls, total, (*env)->GetStaticLongField(env, cls, total) + 1);

  jfieldID text = (*env)->GetFieldID(env, cls, "text", "Ljava/lang/String;");
  jfieldID title = (*env)->GetStaticFieldID(env, cls, "title", "Ljava/lang/String;");
  jfieldID text_again =
      (*env)->FromReflectedField(env, (*env)->ToReflectedField(env, cls, text, JNI_FALSE));
  jobject old_text = (*env)->GetObjectField(env, self, text_again);
  (*env)->SetObjectField(env, self, text, (*env)->GetStaticObjectField(env, cls, title));
  (*env)->SetStaticObjectField(env, cls, title, old_text);
}

JNIEXPORT void Java_JniData_releaseInEachMode(JNIEnv* env, jclass cls, jintArray numbers) {
  jboolean is_copy;
  jint* elements = (*env)->GetIntArrayElements(env, numbers, &is_copy);
  elements[0] = 1;
  (*env)->ReleaseIntArrayElements(env, numbers, elements, JNI_COMMIT);
  if (is_copy) elements[1] = 2;
  (*env)->ReleaseIntArrayElements(env, numbers, elements, JNI_ABORT);

  elements = (*env)->GetIntArrayElements(env, numbers, NULL);
  elements[2] = 3;
  (*env)->ReleaseIntArrayElements(env, numbers, elements, 0);
}

JNIEXPORT void Java_JniData_scaleCritically(JNIEnv* env, jclass cls, jdoubleArray from,
                                            jdoubleArray to) {
  jsize length = (*env)->GetArrayLength(env, from);
  jdouble* source = (*env)->GetPrimitiveArrayCritical(env, from, NULL);
  jdouble* target = (*env)->GetPrimitiveArrayCritical(env, to, NULL);
  for (jsize i = 0; i < length; i++) target[i] = 10 * source[i];
  (*env)->ReleasePrimitiveArrayCritical(env, to, target, 0);
  (*env)->ReleasePrimitiveArrayCritical(env, from, source, JNI_ABORT);
}

JNIEXPORT jlongArray Java_JniData_middle(JNIEnv* env, jclass cls, jlongArray numbers) {
  jlong pair[2];
  (*env)->GetLongArrayRegion(env, numbers, 1, 2, pair);
  jlongArray result = (*env)->NewLongArray(env, 3);
  (*env)->SetLongArrayRegion(env, result, 1, 2, pair);
  return result;
}

JNIEXPORT jobjectArray Java_JniData_filledArray(JNIEnv* env, jclass cls, jstring filler,
                                                jstring last) {
  jobjectArray array = (*env)->NewObjectArray(env, 3, (*env)->GetObjectClass(env, filler), filler);
  (*env)->SetObjectArrayElement(env, array, 2, last);
  (*env)->SetObjectArrayElement(env, array, 0, (*env)->GetObjectArrayElement(env, array, 2));
  return array;
}

JNIEXPORT jstring Java_JniData_utfBytes(JNIEnv* env, jclass cls, jstring text) {
  char line[100];
  int used = sprintf(line, "%d: ", (*env)->GetStringUTFLength(env, text));
  const char* bytes = (*env)->GetStringUTFChars(env, text, NULL);
  for (const char* next = bytes; *next != 0; next++)
    used += sprintf(line + used, "%02x ", *next & 0xff);
  (*env)->ReleaseStringUTFChars(env, text, bytes);
  return (*env)->NewStringUTF(env, line);
}

// Takes the characters in turn from each of the three ways to read them.
JNIEXPORT jstring Java_JniData_reversed(JNIEnv* env, jclass cls, jstring text) {
  jchar result[16];
  jsize length = (*env)->GetStringLength(env, text);
  for (jsize i = 0; i < length; i++) {
    jchar* target = &result[length - 1 - i];
    if (i % 3 == 0) {
      (*env)->GetStringRegion(env, text, i, 1, target);
    } else if (i % 3 == 1) {
      const jchar* chars = (*env)->GetStringChars(env, text, NULL);
      *target = chars[i];
      (*env)->ReleaseStringChars(env, text, chars);
    } else {
      const jchar* chars = (*env)->GetStringCritical(env, text, NULL);
      *target = chars[i];
      (*env)->ReleaseStringCritical(env, text, chars);
    }
  }
  return (*env)->NewString(env, result, length);
}

JNIEXPORT jstring Java_JniData_fromModifiedUtf8(JNIEnv* env, jclass cls) {
  return (*env)->NewStringUTF(env, "\xc3\xa9\xc0\x80\xed\xa0\xbd\xed\xb8\x80");
}

static jobject strong;
static jweak weak;

JNIEXPORT void Java_JniData_keep(JNIEnv* env, jclass cls, jobject strongly, jobject weakly) {
  if (strongly != NULL) strong = (*env)->NewGlobalRef(env, strongly);
  if (weak != NULL) (*env)->DeleteWeakGlobalRef(env, weak);
  weak = (*env)->NewWeakGlobalRef(env, weakly);
}

JNIEXPORT jobject Java_JniData_kept(JNIEnv* env, jclass cls, jboolean strongly) {
  return strongly ? strong : (*env)->NewLocalRef(env, weak);
}

JNIEXPORT void Java_JniData_dropStrong(JNIEnv* env, jclass cls) {
  (*env)->DeleteGlobalRef(env, strong);
}

JNIEXPORT jstring Java_JniData_manyLocals(JNIEnv* env, jclass cls, jint count) {
  (*env)->PushLocalFrame(env, count + 1);
  jstring first = (*env)->NewStringUTF(env, "first");
  for (jint i = 0; i < count; i++) {
    jobject filler = (*env)->NewByteArray(env, 100);
    if (i % 2 == 0) (*env)->DeleteLocalRef(env, filler);
  }
  jstring survivor = (*env)->PopLocalFrame(env, first);

  char word[8] = {0};
  char line[60];
  (*env)->GetStringUTFRegion(env, survivor, 1, 3, word);
  jobject global = (*env)->NewGlobalRef(env, survivor);
  snprintf(line, sizeof line, "%s, same %d, cleared %d, kinds %d %d", word,
           (*env)->IsSameObject(env, global, survivor), (*env)->IsSameObject(env, weak, NULL),
           (*env)->GetObjectRefType(env, survivor), (*env)->GetObjectRefType(env, global));
  (*env)->DeleteGlobalRef(env, global);
  return (*env)->NewStringUTF(env, line);
}

JNIEXPORT jobject Java_JniData_wrapStaticBytes(JNIEnv* env, jclass cls) {
  static char bytes[] = {10, 20, 30};
  return (*env)->NewDirectByteBuffer(env, bytes, sizeof bytes);
}

JNIEXPORT jlong Java_JniData_sumBuffer(JNIEnv* env, jclass cls, jobject buffer) {
  const char* bytes = (*env)->GetDirectBufferAddress(env, buffer);
  jlong capacity = (*env)->GetDirectBufferCapacity(env, buffer);
  if (bytes == NULL) return capacity;
  jlong sum = 0;
  for (jlong i = 0; i < capacity; i++) sum += bytes[i];
  return sum;
}
