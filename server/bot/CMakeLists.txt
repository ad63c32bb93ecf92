add_library(skep_bot STATIC army.c bot.c cards.c colony.c hero.c investor.c mind.c raid.c staff.c talk.c)
target_link_libraries(skep_bot PUBLIC skep_sim)
