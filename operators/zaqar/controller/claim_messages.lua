-- Claims a queue's oldest free messages, and returns their IDs.
local queue, now, limit = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
local claim, claim_end, least_ttl, least_end = ARGV[3], ARGV[4], ARGV[5], ARGV[6]

local claimed, position = {}, 0
while #claimed < limit do
  local id = redis.call("ZRANGE", queue, position, position)[1]
  if not id then
    break
  end
  local message_end, holder, held_until, delayed_until = unpack(redis.call("HMGET", id, "e", "c", "c.e", "d"))
  if not message_end then
    redis.call("ZREM", queue, id) -- It has expired.
  else
    position = position + 1
    if (holder == "" or tonumber(held_until) <= now) and (tonumber(delayed_until) or 0) <= now then
      redis.call("HSET", id, "c", claim, "c.e", claim_end)
      if tonumber(message_end) < tonumber(least_end) then
        redis.call("HSET", id, "t", least_ttl, "e", least_end)
        redis.call("EXPIRE", id, least_ttl)
      end
      table.insert(claimed, id)
    end
  end
end
return claimed
