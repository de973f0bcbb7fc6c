// Stands in for the header of GCC's library that includes all others, where the compiler has none.
#pragma once

#include <algorithm>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <climits>
#include <clocale>
#include <cmath>
#include <complex>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <fstream>
#include <functional>
#include <iomanip>
#include <ios>
#include <iosfwd>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <new>
#include <numeric>
#include <ostream>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <typeinfo>
#include <utility>
#include <valarray>
#include <vector>

#if __cplusplus >= 201103L
#include <array>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <cinttypes>
#include <condition_variable>
#include <cstdint>
#include <forward_list>
#include <future>
#include <initializer_list>
#include <mutex>
#include <random>
#include <ratio>
#include <regex>
#include <scoped_allocator>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <unordered_map>
#include <unordered_set>
#endif

// A library may lack some headers of a standard that its compiler has.
#if __cplusplus >= 201402L && __has_include(<shared_mutex>)
#include <shared_mutex>
#endif
#if __cplusplus >= 201703L && __has_include(<any>)
#include <any>
#endif
#if __cplusplus >= 201703L && __has_include(<charconv>)
#include <charconv>
#endif
#if __cplusplus >= 201703L && __has_include(<filesystem>)
#include <filesystem>
#endif
#if __cplusplus >= 201703L && __has_include(<memory_resource>)
#include <memory_resource>
#endif
#if __cplusplus >= 201703L && __has_include(<optional>)
#include <optional>
#endif
#if __cplusplus >= 201703L && __has_include(<string_view>)
#include <string_view>
#endif
#if __cplusplus >= 201703L && __has_include(<variant>)
#include <variant>
#endif
#if __cplusplus >= 202002L && __has_include(<bit>)
#include <bit>
#endif
#if __cplusplus >= 202002L && __has_include(<compare>)
#include <compare>
#endif
#if __cplusplus >= 202002L && __has_include(<concepts>)
#include <concepts>
#endif
#if __cplusplus >= 202002L && __has_include(<format>)
#include <format>
#endif
#if __cplusplus >= 202002L && __has_include(<numbers>)
#include <numbers>
#endif
#if __cplusplus >= 202002L && __has_include(<ranges>)
#include <ranges>
#endif
#if __cplusplus >= 202002L && __has_include(<source_location>)
#include <source_location>
#endif
#if __cplusplus >= 202002L && __has_include(<span>)
#include <span>
#endif
#if __cplusplus >= 202002L && __has_include(<version>)
#include <version>
#endif
#if __cplusplus >= 202100L && __has_include(<expected>)
#include <expected>
#endif
#if __cplusplus >= 202100L && __has_include(<flat_map>)
#include <flat_map>
#endif
#if __cplusplus >= 202100L && __has_include(<flat_set>)
#include <flat_set>
#endif
#if __cplusplus >= 202100L && __has_include(<mdspan>)
#include <mdspan>
#endif
#if __cplusplus >= 202100L && __has_include(<print>)
#include <print>
#endif
