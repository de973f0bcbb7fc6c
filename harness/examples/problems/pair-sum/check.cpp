// Usage: check INPUT OUTPUT ANSWER. Exits 0 if right, 1 if wrong, 2 if malformed, 3 if the jury is at fault.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

enum Verdict { RIGHT, WRONG, MALFORMED, JURY };

long long n, x;
vector<long long> a;

[[noreturn]] void quit(Verdict verdict, const string &message) {
    cerr << message << '\n';
    exit(verdict);
}

// Returns whether the file gives a pair, and quits if it holds neither a right pair nor -1.
bool readPair(const char *path, bool jury) {
    auto reject = [&](Verdict verdict, const string &message) {
        quit(jury ? JURY : verdict, (jury ? "answer: " : "output: ") + message);
    };
    ifstream in(path);
    long long i = 0, j = 0;
    string extra;
    if (!(in >> i)) reject(MALFORMED, "expected a position or -1");
    if (i != -1 && !(in >> j)) reject(MALFORMED, "expected a second position");
    if (in >> extra) reject(MALFORMED, "extra token " + extra);
    if (i == -1) return false;
    if (i < 1 || i > n || j < 1 || j > n) reject(WRONG, "a position is outside 1.." + to_string(n));
    if (i == j) reject(WRONG, "the two positions are the same");
    long long sum = a[i - 1] + a[j - 1];
    if (sum != x) reject(WRONG, "the values add up to " + to_string(sum) + ", not " + to_string(x));
    return true;
}

int main(int argc, char **argv) {
    if (argc < 4) quit(JURY, "usage: check INPUT OUTPUT ANSWER");
    ifstream in(argv[1]);
    if (!(in >> n >> x)) quit(JURY, "cannot read the input");
    a.resize(n);
    for (long long &value : a)
        if (!(in >> value)) quit(JURY, "the input ends early");

    bool exists = readPair(argv[3], true), found = readPair(argv[2], false);
    if (found && !exists) quit(JURY, "the output has a pair, but the answer is -1");
    if (exists && !found) quit(WRONG, "printed -1, but there is a pair");
    quit(RIGHT, found ? "a right pair" : "no pair");
}
