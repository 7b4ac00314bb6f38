-- Appends messages to a queue. The first argument is their number, and the rest are their IDs.
local queue, counter = KEYS[1], KEYS[2]
for i = 2, #ARGV do
  redis.call("ZADD", queue, redis.call("INCR", counter), ARGV[i])
end
