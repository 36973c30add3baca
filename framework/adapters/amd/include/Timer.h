#pragma once

using i64 = long long;

// Adds up the time from each Start to its Stop.
class CPerfCounter {
 public:
  void Start() { started_ = now(); }
  void Stop() { total_ += now() - started_; }
  void Reset() { total_ = 0; }
  double GetElapsedTime() const { return static_cast<double>(total_) * 1e-9; }  // In seconds.

 private:
  static i64 now();

  i64 started_ = 0;
  i64 total_ = 0;
};
