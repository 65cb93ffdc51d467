/* Has the compiler check the calls of a function that formats as printf() does. */
#pragma once

/* To GCC for Windows, plain "printf" is Microsoft's old one, which has no %zu. */
#if defined(_WIN32) && !defined(__clang__)
#define PSK_FORMAT(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PSK_FORMAT(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif
