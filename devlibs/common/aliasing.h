/* Types through which an object of any other may be accessed. */
typedef short __attribute__((may_alias)) ompicc_alias_int16;
typedef int __attribute__((may_alias)) ompicc_alias_int32;
typedef long __attribute__((may_alias)) ompicc_alias_int64;
typedef unsigned short __attribute__((may_alias)) ompicc_alias_uint16;
typedef unsigned __attribute__((may_alias)) ompicc_alias_uint32;
typedef unsigned long __attribute__((may_alias)) ompicc_alias_uint64;
typedef float __attribute__((may_alias)) ompicc_alias_float32;
typedef double __attribute__((may_alias)) ompicc_alias_float64;
