// Quicksort round the middle element.
#include <bits/stdc++.h>
using namespace std;

void quicksort(vector<int> &a, int l, int r) {
    int i = l, j = r, pivot = a[(l + r) / 2];
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) swap(a[i++], a[j--]);
    }
    if (l < j) quicksort(a, l, j);
    if (i < r) quicksort(a, i, r);
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    quicksort(a, 0, n - 1);
    cout << unique(a.begin(), a.end()) - a.begin() << "\n";
}
