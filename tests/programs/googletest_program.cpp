// A GoogleTest program that knows nothing of ocltst, with a test for each way in which one ends.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace {

class Lab : public testing::Environment {
  void SetUp() override {
    if (std::getenv("LAB_IS_CLOSED")) GTEST_SKIP();
  }
};
const auto* const lab = testing::AddGlobalTestEnvironment(new Lab);

TEST(Ends, Passes) { EXPECT_EQ(1 + 1, 2); }
TEST(Ends, Fails) { EXPECT_EQ(1 + 1, 3); }
TEST(Ends, Skips) { GTEST_SKIP() << "no images here"; }
TEST(Ends, DISABLED_Later) { FAIL(); }
TEST(Ends, ExitsEarly) { std::exit(0); }

TEST(Death, IsExpected) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(std::abort(), "");
  EXPECT_DEATH(std::abort(), "");
}

class Width : public testing::TestWithParam<int> {};
TEST_P(Width, IsEven) { EXPECT_EQ(GetParam() % 2, 0); }
INSTANTIATE_TEST_SUITE_P(Small, Width, testing::Values(2, 3));

TEST(Device, IsTheOnlyOne) {
  std::array<cl_platform_id, 8> platforms{};
  cl_uint count = 0;
  ASSERT_EQ(clGetPlatformIDs(platforms.size(), platforms.data(), &count), CL_SUCCESS);
  EXPECT_EQ(count, 1U);
  cl_device_id listed = nullptr;
  ASSERT_EQ(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &listed, &count), CL_SUCCESS);
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_GPU, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);

  cl_context context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr, nullptr);
  cl_device_id used = nullptr;
  ASSERT_EQ(clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof used, &used, nullptr), CL_SUCCESS);
  EXPECT_EQ(used, listed);
  std::array<char, 256> name{};
  clGetDeviceInfo(used, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
  std::puts(name.data());
  clReleaseContext(context);
}

}  // namespace
