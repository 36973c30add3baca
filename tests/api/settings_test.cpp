#include <gmock/gmock.h>

#include <ocltst/api/settings.hpp>

namespace ocltst::api {

TEST(Settings, AreReadAsPeopleTypeThem) {
  Settings settings(" NTH = 2 ,rate=0.5,, live,quiet=Off,action=CRASH,file=a=b");
  EXPECT_EQ(settings.count("nth"), 2U);
  EXPECT_EQ(settings.real("rate"), 0.5);
  EXPECT_TRUE(settings.flag("live"));
  EXPECT_FALSE(settings.flag("quiet"));
  EXPECT_FALSE(settings.flag("absent"));
  EXPECT_EQ(settings.choice("action", {"hang", "crash"}), "crash");
  EXPECT_EQ(settings.text("file"), "a=b");
  EXPECT_NO_THROW(settings.reject_unknown());
}

TEST(Settings, NameWhatIsWrong) {
  const auto says = [](const char* text) {
    return ::testing::ThrowsMessage<std::runtime_error>(::testing::HasSubstr(text));
  };
  EXPECT_THAT([] { Settings("nth=-1").count("nth"); }, says("'nth' must be a whole number, not '-1'"));
  EXPECT_THAT([] { Settings("rate=1x").real("rate"); }, says("'rate' must be a number"));
  EXPECT_THAT([] { Settings("do=hung").choice("do", {"crash", "hang"}); }, says("nearest: hang"));
  EXPECT_THAT([] { Settings("a=1,A=2").text("a"); }, says("given twice"));
  EXPECT_THAT([] { Settings("a").reject_unknown(); }, says("'a'; it takes none"));
}

}  // namespace ocltst::api
