// The probe uses a thread where the standard has them, which an old static C library breaks.
#if __cplusplus < 201103L
int main() {}
#else
#include <thread>
int main() { std::thread([] {}).join(); }
#endif
