"""Random masked play on the environment: python masked_loop.py [SCENARIO [PICTURE.png]]"""

import sys

from PIL import Image

import sangar


def main(scenario: str = "girba", picture: str | None = None) -> None:
    env = sangar.rl.env(scenario)
    env.reset(seed=1)
    for agent in env.possible_agents:
        env.action_space(agent).seed(1)

    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            print(f"{agent}: {reward:+g}")
            env.step(None)
        else:
            # A policy would read observation["observation"] here.
            env.step(env.action_space(agent).sample(observation["action_mask"]))

    if picture:
        Image.fromarray(env.render()).save(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
